/** The Web UI renders summaries and details as Markdown, so foreign text is escaped on its way there. */
export function asText(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*[\]<>|~&!#]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/\/)/gi, '\\$&');
}
