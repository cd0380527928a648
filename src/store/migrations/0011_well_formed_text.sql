-- 0.2.0 could store half of a surrogate pair, or a NUL, as an escape in JSON. PostgreSQL refuses to look inside such a
-- value, so one row broke the views for everyone. Each such escape becomes U+FFFD, as it now does on the way in.
DO $$
DECLARE
  -- JSON.stringify never escapes a whole pair. A backslash that is itself escaped begins no escape.
  bad_escape constant text := '(?<!\\)((?:\\\\)*)\\u(?:0000|d[89a-f][0-9a-f]{2})';
  -- An entitlement is [plans, paid], and each item of "paid" is JSON inside a string, with its backslashes doubled.
  bad_nested_escape constant text := '(?<!\\)((?:\\\\\\\\)*)\\\\u(?:0000|d[89a-f][0-9a-f]{2})';
  repaired constant text := '\1' || CASE
    WHEN getdatabaseencoding() IN ('UTF8', 'SQL_ASCII') THEN convert_from('\xefbfbd', 'UTF8') ELSE '?' END;
  too_early constant text := '("\w+At"):"(?:0000|-\d{6})-[^"]*"';
  too_late constant text := '("\w+At"):"\+\d{6}-[^"]*"';
BEGIN
  UPDATE billhook.accounts
  SET override = regexp_replace(override::text, bad_escape, repaired, 'g')::json,
      entitlement = regexp_replace(entitlement, bad_escape, repaired, 'g')
  WHERE strpos(override::text, '\u') > 0 OR strpos(entitlement, '\u') > 0;

  UPDATE billhook.accounts
  SET entitlement = '[' || (entitlement::json -> 0)::text || ','
    || regexp_replace((entitlement::json -> 1)::text, bad_nested_escape, repaired, 'g') || ']'
  WHERE strpos(entitlement, '\\u') > 0;

  UPDATE billhook.subscriptions
  SET snapshot = regexp_replace(snapshot::text, bad_escape, repaired, 'g')::json,
      subscription = regexp_replace(subscription::text, bad_escape, repaired, 'g')::json
  WHERE strpos(snapshot::text, '\u') > 0;

  UPDATE billhook.timeline
  SET before = regexp_replace(before::text, bad_escape, repaired, 'g')::json,
      after = regexp_replace(after::text, bad_escape, repaired, 'g')::json
  WHERE strpos(before::text, '\u') > 0 OR strpos(after::text, '\u') > 0;

  -- The view casts these times, and PostgreSQL takes neither the year 0 nor a year with a sign.
  UPDATE billhook.subscriptions
  SET subscription = regexp_replace(
    regexp_replace(subscription::text, too_early, '\1:null', 'g'),
    too_late, CASE provider WHEN 'rebatepay' THEN '\1:null' ELSE '\1:"9999-12-31T23:59:59Z"' END, 'g')::json
  WHERE subscription::text ~ 'At":"(0000-|[+-])';
END $$;
