export interface Server {
  url: string;
  token: string;
}

/** A body that is already text is sent as NDJSON. */
export async function callApi<T>(
  { url, token }: Server,
  method: "GET" | "POST" | "PUT" | "PATCH",
  route: string,
  body?: object | string,
  headers?: Record<string, string>,
): Promise<T> {
  const [type, text] = typeof body === "string" ? ["x-ndjson", body] : ["json", JSON.stringify(body)];
  const response = await fetch(url + route, {
    method,
    headers: { authorization: `Bearer ${token}`, "content-type": `application/${type}`, ...headers },
    body: text,
  });
  if (!response.ok) throw new Error(`${route} answered ${response.status}: ${await response.text()}`);
  return response.json();
}
