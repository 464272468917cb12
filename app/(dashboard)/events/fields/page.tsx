import { FieldReference } from "@/components/events/field-reference";

export const metadata = { title: "Event fields" };

export default function EventFieldsPage() {
  return <FieldReference />;
}
