import { InvestigationPage } from "@/components/blocks/investigation-frames";

export const metadata = { title: "Block" };

export default async function BlockPage({ params }: { params: Promise<{ session: string; id: string }> }) {
  // A page's parameters arrive still percent-encoded.
  const { session, id } = await params;
  return <InvestigationPage blockKey={`${session}/${id}`} />;
}
