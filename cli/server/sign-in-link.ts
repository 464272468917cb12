import { readLocalServer } from "./local-server";

/** A link that signs the owner in to this home's running server, once. */
export async function requestSignInUrl(): Promise<string> {
  const { url, token } = readLocalServer();
  const request = { method: "POST", headers: { authorization: `Bearer ${token}` } };
  const response = await fetch(`${url}/api/v1/sign-in-links`, request).catch(() => {
    throw new Error("The server has just stopped. Run `hookscope open` again.");
  });
  const link: { url?: string } = response.ok ? await response.json() : {};
  if (link.url) return link.url;
  throw new Error(
    `The server at ${url} answered ${response.status} and gave no link. Run \`hookscope stop\`, and try again.`,
  );
}
