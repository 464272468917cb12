import type { Section } from "@/lib/model/detail";
import type { JsonObject, RecordLine } from "@/lib/model/record";
import { endsIn, taskInResult } from "../background";
import { contentText, objectOf, textOf } from "../fields";
import { tagged } from "../prompt";
import { objectSections, textSection } from "./sections";

const resultOf = (payload: JsonObject): unknown => payload.tool_response ?? payload.toolUseResult;

/** Whether a record is of another call, which stopped a task or looked at its output. */
export const isAboutTask = ({ payload }: RecordLine): boolean => taskInResult(resultOf(payload)).length > 0;

const promptIn = ({ prompt, attachment, message }: JsonObject): string =>
  contentText(prompt ?? objectOf(attachment).prompt ?? objectOf(message).content);

function outputIn({ payload }: RecordLine): string | undefined {
  const { file, task, stdout, stderr } = objectOf(resultOf(payload));
  return textOf(objectOf(file).content ?? objectOf(task).output ?? [stdout, stderr].filter(textOf).join("\n"));
}

function lastReplyIn({ payload }: RecordLine): string | undefined {
  return textOf(payload.type === "assistant" ? promptIn(payload) : payload.last_assistant_message);
}

/** How a call's work in the background ended. `launch` is the result with which the call returned. */
export function backgroundSections(launch: unknown, records: RecordLine[], failed: boolean): Section[] {
  const { backgroundTaskId, backgroundOutputPath, agentId, resumedAgentId, taskId } = objectOf(launch);
  const id = backgroundTaskId ?? resumedAgentId ?? taskId ?? agentId;
  const notification = records
    .flatMap(({ payload }) => (payload.type === "assistant" ? [] : endsIn(promptIn(payload))))
    .findLast((end) => id === undefined || end.taskId === id);
  const said = (tag: string) => tagged(notification?.text ?? "", tag);
  const output = records.filter(isAboutTask).map(outputIn).findLast(Boolean);
  return [
    ...textSection("Report", "markdown", records.map(lastReplyIn).findLast(Boolean) ?? said("result")),
    ...textSection("Output, as Claude last read it", "code", output),
    ...(failed
      ? textSection("Error", "code", said("summary"), { isError: true })
      : textSection("Outcome", "plain", said("summary"))),
    ...objectSections("Background task", { id, outputFile: backgroundOutputPath }),
  ];
}
