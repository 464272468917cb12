import { type Data, joined, literal, NOISE, NOTHING } from "../shell/data";
import { act, read, write } from "../shell/state";
import { type Invocation, optionsIn, type Program, type Programs } from "./program";

const isLocal = ({ text }: Data) => text.startsWith("file://");

function transfer({ shell, stdin }: Invocation, urls: Data[], body: Data[], [target]: Data[]): Data {
  const remote = urls.filter((url) => !isLocal(url));
  for (const { text } of remote) act(shell, { verb: "fetch", url: text });
  if (remote.length > 0) act(shell, { verb: "send", from: joined([stdin, ...body, ...remote]).sources });
  const received = joined([remote.length > 0 ? NOISE : NOTHING, read(shell, urls.filter(isLocal))]);
  if (!target || target.text === "-") return received;
  if (target.text !== "/dev/null") write(shell, target, received);
  return NOTHING;
}

const BODY = "d F data data-binary data-raw data-urlencode form json";

const curl: Program = (invocation) => {
  const valued = `${BODY} T upload-file o output url H header X request u user A user-agent m max-time w retry x b e`;
  const { operands, values } = optionsIn(invocation.args, valued);
  const attached = values(BODY).flatMap(({ text }) => /^(?:[\w-]*=?[@<])([^;]+)/.exec(text)?.[1] ?? []);
  const files = read(invocation.shell, [...attached.map(literal), ...values("T upload-file")]);
  // A key in a header is put to its use, not given away.
  return transfer(invocation, [...operands, ...values("url")], [files, ...values(BODY)], values("o output"));
};

const wget: Program = (invocation) => {
  const { operands, values } = optionsIn(invocation.args, "O output-document post-file body-file header P T t U");
  const files = read(invocation.shell, values("post-file body-file"));
  return transfer(invocation, operands, [files], values("O output-document"));
};

export const NETWORK: Programs = {
  curl,
  wget,
  "http https xh lynx w3m links aria2c invoke-webrequest iwr invoke-restmethod irm": (invocation) =>
    transfer(invocation, optionsIn(invocation.args).operands, [], []),
  "nc ncat netcat socat ssh mail sendmail": ({ shell, stdin }) => {
    act(shell, { verb: "send", from: stdin.sources });
    return NOISE;
  },
};
