import { expect, test } from "vitest";
import { changedFilesOf } from "./changed-files";
import { traceAlone } from "./effects";

/** `?` stands for files that the command does not name. */
test.each([
  ["sed -i s/a/b/ a.js", "a.js"],
  ["sed s/a/b/ a.js 2>&1 >/dev/null", ""],
  ["cat > a.js <<EOF\nrm b.js\nEOF", "a.js"],
  ["cd src && rm *.tmp; mkdir out", "src/*.tmp"],
  ["mv a.js b.js", "a.js b.js"],
  ["cp a.js lib/", "lib/a.js"],
  [`python3 -c "open('a.py', 'w').write('x')"`, "a.py"],
  ["git checkout -- Makefile", "Makefile"],
  ["git checkout -b fix/vat", ""],
  ["git checkout main", "?"],
  ["git -C . pull --rebase", "?"],
  ["git stash list; git commit -m 'merge --write'; git status", ""],
  ["npx prettier --write .", "?"],
  ["npm install zod", "?"],
  ["cargo fmt", "?"],
  ["cargo fmt --check; npm test; grep -rn format src", ""],
  ["grep format a.js; grep -- --fix a.js", ""],
  ["sh migrate.sh", "?"],
])("%j changes %j", (command, wanted) => {
  const { files, unnamed } = changedFilesOf(traceAlone({ tool: "Bash", target: { command }, cwd: "/shop" }));
  expect([...files.map(({ path }) => path.replace("/shop/", "")), ...(unnamed ? ["?"] : [])].join(" ")).toBe(wanted);
});
