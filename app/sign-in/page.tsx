import { PasswordSignIn, ProviderSignIn } from "@/components/accounts/sign-in-forms";
import { Code, CodeBlock } from "@/components/ui/code-block";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { localPath } from "@/lib/model/api/sign-in";
import { getDb } from "@/lib/server/db";
import { oidcProvider } from "@/lib/server/team/sign-in/oidc";
import { anyoneHasPassword } from "@/lib/server/team/sign-in/passwords";

export const metadata = { title: "Sign in" };

const PROBLEMS = new Map([
  ["link_used", "That link was used or has expired."],
  ["signup_disabled", "That address has not been invited. Ask an owner for an invitation."],
  [
    "email_not_found",
    "Your provider sent no email address. Its administrator must add the email claim to this application. " +
      "In Entra ID, add the optional claims email and xms_edov to the ID token, and give your account an address.",
  ],
  [
    "account_not_linked",
    "Your provider did not say that your email address is verified. In Entra ID, an administrator must add the " +
      "optional claim xms_edov. If the provider's addresses can be trusted, set HOOKSCOPE_OIDC_TRUST_EMAILS=1 on this server.",
  ],
  [
    "invalid_code",
    "Your provider did not confirm the sign-in. If this goes on, check HOOKSCOPE_OIDC_CLIENT_SECRET on this server.",
  ],
  ["unable_to_create_session", "Your account is suspended."],
]);

export default async function SignInPage({ searchParams }: { searchParams: Promise<Record<string, unknown>> }) {
  const { error, next } = await searchParams;
  const provider = oidcProvider();
  const isTeam = provider !== null || (await anyoneHasPassword(getDb()));
  return (
    <>
      <PageHeader title="Sign in" />
      {error !== undefined && (
        <Notice tone="failed">{PROBLEMS.get(String(error)) ?? "Signing in did not work. Try again."}</Notice>
      )}
      {provider && <ProviderSignIn name={provider.name} next={localPath(next)} />}
      {isTeam ? (
        <>
          <PasswordSignIn next={localPath(next)} />
          <p className="text-muted text-xs leading-5">
            No password, or forgot it? Ask an owner for a link. On the server itself, run <Code>hookscope open</Code>.
          </p>
        </>
      ) : (
        <>
          <p>Run this on the machine where Hookscope is running. It opens the dashboard, signed in.</p>
          <CodeBlock label="command" text="hookscope open" />
        </>
      )}
    </>
  );
}
