import { InvitationForm, ProviderSignIn } from "@/components/accounts/sign-in-forms";
import { ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { getDb } from "@/lib/server/db";
import { findInvited } from "@/lib/server/team/sign-in/links";
import { oidcProvider } from "@/lib/server/team/sign-in/oidc";

export const metadata = { title: "Invitation" };

/** Showing the page does not use the link up, so a chat program's preview does no harm. */
export default async function InvitationPage({ searchParams }: { searchParams: Promise<Record<string, unknown>> }) {
  const code = String((await searchParams).code);
  const invited = await findInvited(getDb(), code);
  if (!invited) {
    return (
      <>
        <PageHeader
          title="This link no longer works"
          description="It was used or has expired. An owner can make you a new one."
        />
        <ButtonLink href="/sign-in">Go to sign-in</ButtonLink>
      </>
    );
  }
  const provider = oidcProvider();
  return (
    <>
      <PageHeader title={invited.hasJoined ? "Choose a new password" : "Set up your account"} />
      {provider && <ProviderSignIn name={provider.name} next="/settings" />}
      <InvitationForm code={code} email={invited.email} name={invited.name} />
    </>
  );
}
