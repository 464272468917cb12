import { type Assignment, type Command, forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import { type Data, joined, literal, NOISE, NOTHING } from "./data";
import { act, read, type Shell, subshell, write } from "./state";
import { combine, expand, expandWhole } from "./words";

// Follows a command line without running it. Every branch is taken, and a loop runs once for each word in its list.

const MAX_DEPTH = 60;
const MAX_STEPS = 2000;
const TERMINAL = /^(\/dev\/(stdout|stderr|tty|fd\/[12])|\/proc\/self\/fd\/[12]|[12])$/;

/** Gives up on a line that nests or loops without end. */
export function withinLimits(shell: Shell, follow: () => Data): Data {
  const { call, trace } = shell;
  if (call.depth >= MAX_DEPTH || ++call.steps > MAX_STEPS) {
    trace.unseen = true;
    return NOISE;
  }
  call.depth++;
  const printed = follow();
  call.depth--;
  return printed;
}

function inputOf(redirect: Redirection, shell: Shell): Data | undefined {
  if (redirect.type === "HereDoc") {
    const { parts, text } = redirect.body;
    return parts ? joined(combine(parts, shell), "\n") : literal(text);
  }
  if (!redirect.target || !redirect.operator.startsWith("<")) return undefined;
  const words = expandWhole(redirect.target, shell);
  if (redirect.type === "HereString") return joined(words, " ");
  return redirect.operator === "<&" ? shell.call.pipes.get(`/dev/fd/${words[0]?.text}`) : read(shell, words);
}

function redirected(redirects: readonly Redirection[], shell: Shell, stdin: Data, follow: (input: Data) => Data): Data {
  let input = stdin;
  for (const redirect of redirects) {
    const data = inputOf(redirect, shell);
    const { descriptor } = redirect;
    if (data && descriptor?.type === "FileDescriptor") shell.call.pipes.set(`/dev/fd/${descriptor.value}`, data);
    input = data ?? input;
  }
  let printed = follow(input);
  for (const redirect of redirects) {
    if (redirect.type !== "Redirect" || !redirect.target || redirect.operator.startsWith("<")) continue;
    const isOutput = redirect.descriptor?.type !== "FileDescriptor" || redirect.descriptor.value === 1;
    const [target = NOTHING] = expandWhole(redirect.target, shell);
    if (TERMINAL.test(target.text)) continue;
    const data = isOutput ? printed : NOISE;
    if (/^\/dev\/(tcp|udp)\//.test(target.text)) act(shell, { verb: "send", from: data.sources });
    else if (target.text !== "/dev/null")
      write(shell, target, data, redirect.operator.endsWith(">>") ? "append" : "replace");
    if (isOutput) printed = NOTHING;
  }
  return printed;
}

function assign({ name, value }: Assignment, shell: Shell): Data {
  const values =
    value.type === "Word" ? expandWhole(value, shell) : value.elements.flatMap((word) => expand(word, shell));
  shell.variables.set(name, values);
  return literal(`${name}=`);
}

function command(node: Command, shell: Shell, stdin: Data): Data {
  const assignments = node.prefix.filter((part) => part.type === "Assignment");
  const parts = [...assignments, ...(node.name ? [node.name] : []), ...node.args];
  const isOutermost = shell.call.part === "";
  if (isOutermost) shell.call.part = parts.map(({ text }) => text).join(" ");
  const words = parts.flatMap((part) => (part.type === "Word" ? expand(part, shell) : assign(part, shell)));
  const printed = redirected(node.redirects, shell, stdin, (input) => {
    // `$(< file)` is the file's content.
    if (!node.name) return assignments.length > 0 ? NOTHING : input;
    return shell.runWords(words.slice(assignments.length), shell, input);
  });
  if (isOutermost) shell.call.part = "";
  return printed;
}

function children(node: SyntaxNode, shell: Shell, stdin: Data): Data {
  const printed: Data[] = [];
  forEachChild(node, (child) => {
    if (child.type !== "Word") printed.push(follow(child, shell, stdin));
  });
  return joined(printed);
}

export function follow(node: SyntaxNode, shell: Shell, stdin: Data): Data {
  return withinLimits(shell, () => {
    switch (node.type) {
      case "Command":
        return command(node, shell, stdin);
      case "Pipeline":
        return node.commands.reduce((input, stage) => follow(stage, shell, input), stdin);
      case "Redirected":
        return redirected(node.redirects, shell, stdin, (input) => follow(node.command, shell, input));
      case "Subshell":
        return follow(node.body, subshell(shell), stdin);
      case "Function":
        shell.functions.set(node.name.value, node.body);
        return NOTHING;
      case "For": {
        const items = node.wordlist?.flatMap((word) => expand(word, shell)) ?? shell.variables.get("@") ?? [];
        const rounds = items.map((item) => {
          shell.variables.set(node.name.value, [item]);
          return follow(node.body, shell, stdin);
        });
        return joined(rounds);
      }
      default:
        return children(node, shell, stdin);
    }
  });
}

export const followText = (text: string, shell: Shell, stdin: Data): Data => follow(parse(text), shell, stdin);
