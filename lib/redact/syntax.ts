/** What a tool puts before each line: a line number, a file name and number from grep, or the sign of a diff. */
export const MARGIN = String.raw`(?:[\w./-]{1,120}[:-]\d{1,7}[:-]| {0,8}\d{1,7}[→\t:]|[+-])?`;
export const NEXT_LINE = String.raw`[ \t]{0,8}\r?\n${MARGIN}[ \t]{0,60}`;
/** Between two arguments of a command, which may go on over several lines. */
export const ARGUMENT_GAP = String.raw`(?:[ \t]{0,8}[\\\x60^]${NEXT_LINE}|[ \t]{1,24})`;
/** The same where the arguments are a list, in code, JSON or YAML. */
export const ITEM_GAP = `(?:["'],(?:${NEXT_LINE}| ?)(?=["'])|["']?${NEXT_LINE}- )`;
