function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map((pattern) => pattern.source).join('|'), 'i');
}

/** The request does not fit the window. */
export const OVERFLOW = anyOf(
  /prompt (is )?too long/,
  /input is too long/,
  /context[_ ](length|window)[_ ]exceeded/,
  /exceed\w* (the )?(model's |available |max(imum)? )*context/,
  /maximum (context|prompt|allowed input) length/,
  /input token count.{0,40}exceeds/,
  /reduce the length of the (messages|prompt)/,
  /(greater|longer) than the (model's )?(context length|maximum model length)/,
  /context window exceeds limit/,
  /exceeded model token limit/,
  /input tokens exceed the configured limit/,
  /prompt token count of \d+ exceeds/,
  /range of input length should be/,
  /tokens?, but the configured context size is/,
  /`inputs` (tokens \+ `max_new_tokens` must be|must have less than)/,
);

/** A limit that waiting lifts, even when it speaks of too many tokens. */
export const RATE_LIMIT = anyOf(
  /rate[_ ]limit/,
  /tokens per min/,
  /too many requests/,
  /throttl/,
  /too many tokens, please wait/,
);

/** A request that is larger than a whole minute's allowance, as OpenAI and Groq say it. */
export const OVER_ALLOWANCE = anyOf(/input or output tokens must be reduced/, /reduce your message size/);

/** A limit that a short wait does not lift. Google says "exceeded your current quota" of both kinds. */
export const QUOTA = anyOf(
  /insufficient[_ ](quota|balance|credits|funds)/,
  /credit balance is too low/,
  /billing_(error|hard_limit|not_active)/,
  /reached your specified (workspace )?API usage limits/,
  /spending (cap|limit)/,
  /"quotaId":\s*"[^"]*PerDay/,
);

/** The key is wrong, whatever the status. */
export const BAD_KEY = anyOf(
  /authentication_error/,
  /(invalid|incorrect)[_ ](x-)?api[_ -]key/,
  /api[_ ]key[_ ](is )?(not valid|invalid|expired)/,
);

/** The server speaks of a file in the request. */
export const FILE = anyOf(
  /(?<![a-z])(images?|pdfs?)(?![a-z])/,
  /(media|mime)[_ ]?type/,
  /multi-?modal/,
  /document has no pages/,
  /invalid[_ ]file/,
);

/** Error types that come inside a stream, where no status says that the request is at fault. */
export const REQUEST_AT_FAULT = anyOf(
  /invalid_(request|prompt)/,
  /permission_error/,
  /not_found/,
  /content_(filter|policy)/,
);
