import fs from "node:fs";
import path from "node:path";
import { packagePath } from "@/lib/server/package-root";

const HOME = "{{HOME}}";
/** The database has a dump of its own, and the rest is program or belongs to a running process. */
const LEFT_OUT = /^\.hookscope\/(database\/|bin\/(collector\.cjs|installed\.sh)$|spool\/uploader\.|server\.lock)/;

/** The text files of a home, with their times: a waiting event has no other. */
export function saveHome(home: string) {
  return fs
    .readdirSync(home, { recursive: true, encoding: "utf8" })
    .filter((name) => !LEFT_OUT.test(name) && fs.statSync(path.join(home, name)).isFile())
    .map((name) => ({
      name,
      modifiedAt: fs.statSync(path.join(home, name)).mtime,
      text: fs
        .readFileSync(path.join(home, name), "utf8")
        .replaceAll(home, HOME)
        .replaceAll(packagePath(), "/home/dev/hookscope"),
    }));
}

export function loadHome(home: string, files): void {
  for (const { name, modifiedAt, text } of files) {
    const file = path.join(home, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text.replaceAll(HOME, home), { mode: 0o700 });
    fs.utimesSync(file, new Date(modifiedAt), new Date(modifiedAt));
  }
}
