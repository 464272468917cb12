import { namesHarm } from "./harmless-names";
import { isFlag, programOf, type SimpleCommand, valuesOf } from "./shell";
import { innermost } from "./wrappers";

// A list of dangerous commands could never be complete, so this one names the harmless ones.

export interface HarmlessCommand {
  /** As typed, without wrappers such as `timeout`. */
  words: string[];
  text: string;
  /** The words that make it harmless, such as `npm run build`. */
  head: string[];
  /** It is still that command with other arguments. */
  takesAny: boolean;
  /** Its arguments are new each time, as a commit's message is. */
  alwaysVaries: boolean;
}

const CHORE = "tests?|lint|build|check|type-?check|types|compile|format|fmt|coverage|vet|verify";
const KIND =
  "unit|integration|e2e|fix|ci|watch|all|types|css|js|ts|docs|dev|web|app|client|server|check|coverage|api|ui|prod";
/** A project's own task, known by its name: `test`, `lint:fix`, `build-docs`. */
const TASK = `(${CHORE})([:_-](${KIND}))*`;
/** A package manager's task, after options that ask for less output or choose the packages of a monorepo. */
const taskOf = (manager: string, options: string) => {
  const scope = `( (-s|--silent|${options}))*`;
  return `${manager}${scope}( run${scope})? ${TASK}`;
};
const RUNNER = "(npx|bunx|(pnpm|npm|bundle) exec|(uv|poetry|pipenv) run|python[\\d.]* -m|pnpm|yarn) ";
const TOOLS = `jest|vitest( run)?|mocha|pytest|unittest|rspec|phpunit|playwright test|tsc|mypy|pyright|eslint|stylelint|prettier
  |biome (check|lint|format|ci)|ruff (check|format)|black|flake8|pylint|rubocop|shellcheck|golangci-lint run|(next|vite) build
  |vue-tsc|oxlint|isort|gofmt|rustfmt|yamllint|hadolint|markdownlint|ctest|(rails|(php )?artisan|python[\\d.]* manage\\.py) test`;

const anyOf = (...patterns: string[]) => new RegExp(`^(${patterns.join("|").replace(/\n\s*/g, "")})(?= |$)`);

const WITH_ANY_ARGUMENTS = anyOf(
  taskOf("npm", "--workspaces|(-w|--workspace|--prefix)[ =]\\S+"),
  taskOf("pnpm", "-[rw]|(-F|-C|--filter|--dir)[ =]\\S+"),
  taskOf("yarn", "(workspace|--cwd) \\S+"),
  taskOf("bun", "(--filter|--cwd)[ =]\\S+"),
  `(${RUNNER})?(${TOOLS})`,
  "cargo (build|check|test|clippy|fmt|doc|nextest run)|go (build|test|vet|fmt)|(dotnet|swift) (build|test)|mix (test|compile|format)",
  "(dart|flutter) (test|analyze)|deno (test|lint|check|fmt)|node --test|terraform (validate|fmt)",
  "git (add|commit|checkout -b|switch -c|stash (list|show))|mkdir",
  "gh (pr|issue|run|release) (view|list|status|checks|diff)|docker( compose)? (ps|images|logs)|npm (ls|outdated|view)",
);

/** One more word could be another task, so nothing may follow these. */
const WORD_FOR_WORD = anyOf(
  `make( (-j ?\\d+|-s|-C \\S+|all|${TASK}))*$`,
  `(just|rake)( ${TASK})+$`,
  `(mvnw?|gradlew?)( (-[qB]|-Dtest=\\S+|--tests \\S+|package|assemble|(:[\\w-]+:)?${TASK}))+$`,
  `((ba)?sh (\\S*/)?)?(run[_-])?${TASK}\\.sh$`,
  "git fetch( \\w[\\w./-]*){0,2}$",
);

/** Even a harmless command can be told to run other code, to delete, to rewrite history or to skip a check. */
const DOES_MORE =
  /^(-e$|--?(toolexec|vettool|require|import|loader|init-hook|script-shell|node-options|basetemp|force)\b)/;
/** Options that are harmless with other programs, as in `pytest -n 4`. Git takes `-anm`, and `--am` for `--amend`. */
const DOES_MORE_WITH = new Map([
  ["git", /^(-[^-m]*[nfBC]|--(am|no-v|forc?$))/],
  ["cargo", /^(--config|-Z)/],
  ["node", /^(-[pr]|--(print|experimental-loader))/],
  ["dotnet", /^(--?|\/)(t|target|p|property):/],
]);

const doesMore = (program: string, arg: string): boolean =>
  DOES_MORE.test(arg) ||
  (isFlag(arg) && namesHarm(arg.split("=", 1).join())) ||
  !!DOES_MORE_WITH.get(program)?.test(arg);

export function harmlessCommand(part: SimpleCommand): HarmlessCommand | undefined {
  const inner = innermost(part.words, "harmless");
  const [name, ...args] = valuesOf(inner);
  const program = programOf(name);
  // A quoted word with a space in it must not pass for two.
  const line = [program, ...args].map((word) => word.replace(/\s/g, "_")).join(" ");
  const open = line.match(WITH_ANY_ARGUMENTS)?.[0];
  const head = open ?? line.match(WORD_FOR_WORD)?.[0];
  if (head === undefined || name?.includes("=") || args.some((arg) => doesMore(program, arg))) return undefined;
  const words = inner.map(({ text }) => text);
  return {
    words,
    text: inner === part.words ? part.text : words.join(" "),
    head: words.slice(0, head.split(" ").length),
    takesAny: open !== undefined,
    alwaysVaries: /^git (commit|checkout|switch)/.test(head),
  };
}
