import type { Alert } from "@/lib/model/api/alerts";

export interface Message extends Pick<Alert, "id" | "at" | "title" | "text"> {
  kind: Alert["kind"] | "test";
  /** The page that shows it, if the server knows its own address. */
  url: string | null;
}

const OPEN = "Open in Hookscope";

const cut = (text: string, length: number) =>
  (text.length > length ? `${text.slice(0, length - 1)}…` : text).toWellFormed();

/** Slack reads these three as links and mentions, and a project or person can be named anything. */
const slackText = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const slack = ({ title, text, url }: Message) => ({
  text: `*${slackText(title)}*\n${slackText(text)}${url ? `\n<${url}|${OPEN}>` : ""}`,
});

const discordText = (text: string) => text.replace(/[\\*_~`|<>[\]#]/g, "\\$&");

const discord = ({ title, text, url, at }: Message) => ({
  embeds: [
    {
      title: cut(discordText(title), 256),
      description: cut(discordText(text), 4096),
      timestamp: at,
      ...(url && { url }),
    },
  ],
  allowed_mentions: { parse: [] },
});

/** Unlike a TextBlock, it reads no Markdown. */
const teamsText = (text: string, weight = "Default") => ({
  type: "RichTextBlock",
  inlines: [{ type: "TextRun", text: cut(text, 4000), weight }],
});

const teams = ({ title, text, url }: Message) => ({
  type: "message",
  attachments: [
    {
      contentType: "application/vnd.microsoft.card.adaptive",
      contentUrl: null,
      content: {
        $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
        type: "AdaptiveCard",
        version: "1.2",
        body: [teamsText(title, "Bolder"), teamsText(text)],
        actions: url ? [{ type: "Action.OpenUrl", title: OPEN, url }] : [],
      },
    },
  ],
});

/** With Slack's field beside the alert, it also suits Mattermost and other programs that take Slack's format. */
const json = (message: Message) => ({ ...slack(message), alert: message });

/** By host and path. Google Chat, and Discord at …/slack, take Slack's format and no further field. */
const FORMATS: [RegExp, (message: Message) => object][] = [
  [/^(hooks\.slack(-gov)?\.com|chat\.googleapis\.com)\//, slack],
  [/^(\w+\.)?discord(app)?\.com\/.*\/slack$/, slack],
  [/^(\w+\.)?discord(app)?\.com\//, discord],
  [
    /^([\w-]+\.)*(webhook\.office\.com|logic\.azure\.(com|us)|api\.power(platform|automate)\.com|flow\.microsoft\.com)\//,
    teams,
  ],
];

export function webhookBody(webhookUrl: string, message: Message): object {
  const { hostname, pathname } = new URL(webhookUrl);
  const format = FORMATS.find(([address]) => address.test(hostname + pathname))?.[1] ?? json;
  return format(message);
}
