import { wordList } from "@/lib/common/lists";

const HARMFUL = new Set(
  wordList(`
  clean clear del delete destroy discard drop empty erase exec execute eval flush kill overwrite pop prune purge push
  remove replace reset revoke rm truncate wipe`),
);
const READING = new Set(wordList("get list search read find describe view"));
/** In the name of a tool that starts like a read, these tell of a second step, of code as input, or of a secret. */
const MORE_THAN_READING = /^(and|or|then|write|update|modify|query|sql|(secret|password|credential|token|key)s?)$/;

const wordsOf = (name: string): string[] =>
  name.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());

/** Whether a name such as `--emptyOutDir` or `list_remove` says that something is deleted or run. */
export const namesHarm = (name: string): boolean => wordsOf(name).some((word) => HARMFUL.has(word));

export function isNamedLikeRead(tool: string): boolean {
  const [prefix, , ...rest] = tool.split("__");
  const name = rest.join("_");
  const [verb = "", ...others] = wordsOf(name);
  return (
    prefix === "mcp" && READING.has(verb) && !namesHarm(name) && !others.some((word) => MORE_THAN_READING.test(word))
  );
}
