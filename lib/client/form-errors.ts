import { firstOf } from "@/lib/common/lists";
import { sentenceCase } from "@/lib/display/format";
import type { Problem } from "@/lib/model/api/error";
import { errorMessage, HttpError } from "./http";

/** Each control's label, by its name. */
export type Labels = Record<string, string>;

export function labelsOf(form: HTMLFormElement): Labels {
  const controls = [...form.querySelectorAll<HTMLInputElement>("input[name], select[name], textarea[name]")];
  // A label also holds its control, and so the text of a list's options.
  const labelOf = ({ labels, ariaLabel }: HTMLInputElement) => labels?.[0]?.firstChild?.textContent || ariaLabel;
  return Object.fromEntries(controls.map((control) => [control.name, labelOf(control) ?? ""]));
}

/** A control is named by the end of its field's path. Of a group that is missing, the first control stands for all. */
function labelFor(field: string, labels: Labels): string {
  const path = field.split(".").filter((part) => !/^\d+$/.test(part));
  const ends = path.map((_, start) => path.slice(start).join("."));
  const names = Object.keys(labels);
  const name = firstOf(ends, (end) => names.find((one) => one === end || one.startsWith(`${end}.`)));
  return (
    labels[name ?? ""] ||
    sentenceCase((path.at(-1) ?? "this").replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`))
  );
}

function describe({ field, message }: Problem, labels: Labels): string {
  const isOfField = message.startsWith("must ");
  const isZods = /^(Invalid|Unrecognized) /.test(message);
  const subject = labelFor(field, labels);
  const text = isOfField ? `${subject} ${message}` : isZods ? `${subject} is not valid` : message;
  return text.charAt(0).toUpperCase() + text.slice(1).replace(/\.?$/, ".");
}

/** A refusal in the words that the form shows. */
export function formErrorMessage(error: unknown, labels: Labels): string {
  if (!(error instanceof HttpError) || error.problems.length === 0) return errorMessage(error);
  return error.problems.map((problem) => describe(problem, labels)).join(" ");
}
