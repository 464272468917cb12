import { isEnvironmentName } from "./names";
import { isScrambled, looksRandom, wordShare } from "./shapes";

const TYPE_NAME =
  /^(?:string|str|String|SecretStr|number|int|bool|boolean|bytes|any|unknown|text|await|new|async|function|required|optional|typeof|void|yield|\w{1,9}Array|![01]|\d<<\d+)\W*$|^\(\w*\)=>|^![01][,:;)}]|^[a-z]{3,}\d*\([a-z]{3,},?$|^qr[/{]/;
const EXPRESSION =
  /^(?:[!&*@]|\.\.\.)?[A-Za-z_$][\w$]*(?:(?:[?!]?\.#?|::|->)[A-Za-z_$][\w$]*)*(?:[([<]|$)|^[([{|>]|^!?[([]/;
const SETTINGS_OBJECT = /^(?:process|import|os|this|self|env)\./;
/** The line after the last property of an object, or the next link of a chain of calls. */
const CLOSING_LINE = /^\r?\n[\s\d→+-]*(?:[})]|\.[a-z]+\()/;
const VARIABLE = /^(?:pass(?:word)?|pwd|secret)$|[a-z](?:Password|Secret|Key)|_(?:password|secret|key)$/;
/** A variable or a constant and then more code, with no space between, as a minifier writes. */
const MINIFIED = /^(?:![01]|\d|[A-Za-z_$][\w$]*(?:\??\.[\w$]+)*)(?:[,;)}\]]|\|\||&&|\?\?|===?|\?)/;

/** Tells `password: hunter` in a settings file from `password: input.password,` in a program or a sentence. */
export function isCode(name: string, operator: string, value: string, rest: string): boolean {
  const word = value.replace(/!?[,;)}\]]+:?$/, "");
  if (TYPE_NAME.test(word) || SETTINGS_OBJECT.test(word) || !/[\p{L}\d]/u.test(word)) return true;
  if (isScrambled(value))
    return /^[a-z]\w{3,}\.[a-z]\w*\(|^[a-z]{4,}(?:[A-Z]\w*)?\(/.test(value) && wordShare(value) > 0.4;
  if (word.startsWith("/^")) return true;
  const isTight = /\S=$/.test(operator);
  const isDotEnv = isTight && isEnvironmentName(name);
  if (!EXPRESSION.test(word)) return !isDotEnv && MINIFIED.test(word) && !/[#@^~]/.test(word);
  if (/[([{<|>]/.test(word)) {
    if (isDotEnv) return /^[\w.]*[([](?:$|["')\]]|[a-z_]+\)$)/.test(value);
    // `Winter(2027)!` has brackets too.
    return !/^[A-Z][a-z]+[([<]\d{2,}|[)\]][!#$%@^*]*[A-Za-z\d]|[)\]>][#$%@^*]/.test(word) || /["'.]/.test(word);
  }
  if (isDotEnv || looksRandom(word)) return false;
  if (/^[A-Z][A-Z0-9]*_[A-Z0-9_]+$/.test(word) || name.endsWith(word) || /^(?:this|self)\./.test(name)) return true;
  if (/\d/.test(word)) return false;
  // `a.password=x,a.user=y` and `Password=x;User=y` are lists of settings.
  const endsItem = (name.includes(".") ? /^[,;](?![a-z])/i : /^,|^;(?![A-Z])/).test(rest);
  const goesOn = word !== value || endsItem || CLOSING_LINE.test(rest) || (!isTight && /^[ \t]+[^\s#]/.test(rest));
  return goesOn || /[.:]/.test(word) || (operator === "= " && VARIABLE.test(word));
}
