/** A template for the API's paths: whatever is put into it stays one segment. */
export function path(parts, ...segments) {
  return String.raw({ raw: parts }, ...segments.map(encodeURIComponent));
}
