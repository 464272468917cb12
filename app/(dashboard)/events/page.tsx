import { EventFeed } from "@/components/events/event-feed";

export const metadata = { title: "Events" };

export default function EventsPage() {
  return <EventFeed />;
}
