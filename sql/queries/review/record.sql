-- Records the drafts that are no repeats, and leaves their sites `pending`.
UPDATE draft SET seen = (SELECT coalesce(max(key), 0) FROM geocordon.decision WHERE site_key = draft.site_key)
WHERE seen IS NULL;

DELETE FROM draft
USING geocordon.site, geocordon.decision AS said
WHERE site.key = draft.site_key AND said.site_key = site.key
    AND (
        said.key = site.decision_key
        OR (said.kind = 'asked' AND said.decided_at = site.asked_at)
        OR (:once AND said.key > draft.seen)
    )
    AND (said.kind, said.evidence, said.unit_key, said.lat, said.lon, said.radius_km, said.due)
        IS NOT DISTINCT FROM (draft.kind, draft.evidence, draft.unit_key, draft.lat, draft.lon, draft.radius_km, draft.due);

WITH recorded AS (
    INSERT INTO geocordon.decision (
        site_key, kind, evidence, place, unit_key, lat, lon, radius_km, address_led_there, due, undoes, actor
    )
    SELECT site_key, kind, evidence, place, unit_key, lat, lon, radius_km, address_led_there, due, undoes, :actor
    FROM draft
    ORDER BY site_key, kind <> 'asked'
    RETURNING key, site_key, kind, undoes
)
UPDATE draft
SET key = recorded.key
FROM recorded
WHERE (draft.site_key, draft.kind) = (recorded.site_key, recorded.kind) AND draft.undoes IS NOT DISTINCT FROM recorded.undoes;

-- A new decision only overrides a reopened one, so that undoing it brings the old place back.
DELETE FROM geocordon.reopening USING draft WHERE reopening.site_key = draft.site_key AND kind = 'withdrawn';

CREATE TEMPORARY TABLE pending ON COMMIT DROP AS
SELECT key AS site_key, name, address, country, coordinates,
    (SELECT key FROM geocordon.standing_decision WHERE site_key = site.key AND kind IN ('unit', 'pin')) AS decision_key
FROM geocordon.site
WHERE key IN (SELECT site_key FROM draft WHERE kind <> 'asked');

SELECT key FROM draft
