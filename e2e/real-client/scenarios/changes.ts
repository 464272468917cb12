import { bash, read, type Scenario, type ToolCall, turn, write } from "../scenario";

export const PULL_REQUEST = "https://github.com/example/shop/pull/482";

const edit = (path: string, old_string: string, new_string: string, rest?: Partial<ToolCall>): ToolCall => ({
  name: "Edit",
  input: { file_path: `$CWD/${path}`, old_string, new_string, replace_all: true },
  ...rest,
});

const RATES = Array.from({ length: 40 }, (_, line) => `\tzone${line}: ${line % 20 === 5 ? "TODO" : line},\n`).join("");

const inSubagent: ToolCall = {
  name: "Agent",
  input: { description: "Document it", prompt: "Document the rounding.", subagent_type: "general-purpose" },
  subagent: [
    { tools: [read("README.md")] },
    { tools: [edit("README.md", "# Shop\n", "# Shop\nVAT is rounded once.\n")] },
    { text: "Documented." },
  ],
};

export const changes: Scenario = {
  about: "Edits, writes, a subagent's edit, sed, a commit and its amendment, a pull request, and then a fork",
  settings: {
    permissions: {
      allow: ["Edit", "Write", "Bash(git *)", "Bash(gh *)", "Bash(sed *)"],
      deny: ["Edit(./config/**)"],
    },
  },
  files: {
    "../.gitconfig": "[user]\nname = dev\nemail = dev@example.com\n",
    "../bin/gh": `#!/bin/sh\n[ "$1 $2" = 'pr create' ] && echo ${PULL_REQUEST}\n`,
    "src/rates.js": RATES,
    "notes.txt": "one\r\ntwo\r\nthree",
  },
  runs: [
    // A running client can be late to notice a checkout, and a new one is not.
    {
      mode: "sdk",
      model: "claude-sonnet-4-6",
      steps: [turn("Start a branch.", [bash("git add -A && git commit -m Start && git checkout -b vat")], "Started.")],
    },
    {
      mode: "sdk",
      model: "claude-sonnet-4-6",
      steps: [
        turn(
          "Round the VAT.",
          [
            read("src/tax.js"),
            edit("src/tax.js", "0.19", "0.2"),
            edit("src/tax.js", "0.2;", "0.21;\nexport const DIGITS = 2;"),
            edit("src/tax.js", "no such text", "anything", { fails: true }),
            write("src/round.js", "export function round(cents) {\n\treturn cents;\n}"),
            edit("src/round.js", "return cents", "return Math.round(cents)"),
            read("src/rates.js"),
            edit("src/rates.js", "TODO", "0"),
            edit("src/rates.js", "zone25: 0", "zone25: TODO"),
            read("notes.txt"),
            edit("notes.txt", "one", "ONE"),
            edit("notes.txt", "three", "three\nfour\n"),
            read("deploy.sh"),
            write("deploy.sh", "set -e\necho 'pretending to deploy'\n"),
            write("config/new.txt", "denied\n", { blocked: { by: "rule" } }),
            inSubagent,
            bash("sed -i s/item.price/item.gross/ src/cart.js"),
          ],
          "Rounded.",
        ),
        turn(
          "Ship it.",
          [
            bash("git add -A && git commit -m 'Round VAT'"),
            bash("git commit --amend -m 'Round VAT once'"),
            bash("chmod +x $HOME/bin/gh", { answer: "yes" }),
            bash("gh pr create --fill"),
          ],
          "Opened.",
        ),
      ],
    },
    {
      mode: "sdk",
      model: "claude-sonnet-4-6",
      session: "fork",
      forkOf: "main",
      steps: [turn("Is that all?", [], "Yes.")],
    },
  ],
};
