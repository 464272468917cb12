import { memo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { CodeBlock } from "@/components/ui/code-block";
import { Mark, useNeedle } from "@/components/ui/highlight";
import { markMatches } from "./mark-matches";

/** Parsing blocks the page, and some texts take the square of their length. A longer one is shown as it was written. */
const MAX_MARKDOWN_CHARS = 20_000;
/** Each of these marks opens a level of the parser's and React's recursion. */
const DEEPLY_NESTED = /^(?:[ \t]{0,3}(?:>|[-+*] |\d{1,9}[.)] )){24}|[*_~[]{48}/m;

const isWebAddress = (url: string | undefined): url is string => /^https?:\/\//i.test(url ?? "");

/** A reply's headings are not the page's, so they stay out of its outline. */
const heading: Components["h1"] = ({ children }) => <p className="mt-1 font-semibold">{children}</p>;

const COMPONENTS: Components = {
  h1: heading,
  h2: heading,
  h3: heading,
  h4: heading,
  h5: heading,
  h6: heading,
  a: ({ href, children }) =>
    isWebAddress(href) ? (
      <a href={href} title={href} target="_blank" rel="noreferrer noopener" className="link">
        {children ?? href}
      </a>
    ) : (
      children
    ),
  // Loading an image would tell its host who read the session, and its address can carry data out.
  img: ({ alt }) => <span className="text-muted">[image{alt && `: ${alt}`}]</span>,
  mark: ({ children }) => <Mark>{children}</Mark>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  pre: ({ children }) => (
    <pre className="whitespace-pre-wrap rounded-md border bg-page px-3 py-2 leading-5 *:bg-transparent *:p-0">
      {children}
    </pre>
  ),
  code: ({ children }) => <code className="rounded-sm bg-subtle px-1 py-0.5 font-mono text-xs">{children}</code>,
};

const PROSE = `wrap-anywhere flex min-w-0 flex-col gap-2 [&_blockquote]:border-l-2 [&_blockquote]:pl-3 [&_blockquote]:text-muted
  [&_li]:my-0.5 [&_ol]:list-decimal [&_ol]:pl-6 [&_strong]:font-semibold [&_td]:border [&_td]:px-2 [&_td]:py-1 [&_th]:border
  [&_th]:bg-page [&_th]:px-2 [&_th]:py-1 [&_th]:text-left [&_th]:font-medium [&_ul]:list-disc [&_ul]:pl-5`;

/** Markdown in which HTML is text, images do not load and only web links are links. */
export default memo(function Markdown({ text }: { text: string }) {
  const needle = useNeedle();
  if (text.length > MAX_MARKDOWN_CHARS || DEEPLY_NESTED.test(text)) return <CodeBlock text={text} />;
  return (
    <div className={PROSE}>
      <ReactMarkdown
        remarkPlugins={[remarkGfm]}
        rehypePlugins={needle ? [markMatches(text, needle)] : []}
        components={COMPONENTS}
      >
        {text}
      </ReactMarkdown>
    </div>
  );
});
