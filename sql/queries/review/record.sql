-- Records the drafts, and leaves their sites `pending`. A sheet that is imported twice counts once.
DELETE FROM draft
USING geocordon.site, geocordon.decision AS said
WHERE site.key = draft.site_key AND said.site_key = site.key
    AND (said.key = site.decision_key OR (said.kind = 'asked' AND said.decided_at = site.asked_at))
    AND (said.kind, said.evidence, said.unit_key, said.lat, said.lon, said.radius_km)
        IS NOT DISTINCT FROM (draft.kind, draft.evidence, draft.unit_key, draft.lat, draft.lon, draft.radius_km);

WITH recorded AS (
    INSERT INTO geocordon.decision (
        site_key, kind, evidence, place, unit_key, lat, lon, radius_km, address_led_there, actor
    )
    SELECT site_key, kind, evidence, place, unit_key, lat, lon, radius_km, address_led_there, :actor
    FROM draft
    ORDER BY site_key, kind <> 'asked'
    RETURNING key, site_key, kind
)
UPDATE draft
SET key = recorded.key
FROM recorded
WHERE (draft.site_key, draft.kind) = (recorded.site_key, recorded.kind);

CREATE TEMPORARY TABLE pending ON COMMIT DROP AS
SELECT DISTINCT ON (site_key) site_key, name, address, country, coordinates,
    CASE kind WHEN 'asked' THEN site.decision_key WHEN 'withdrawn' THEN NULL ELSE draft.key END AS decision_key
FROM draft
JOIN geocordon.site ON site.key = site_key
ORDER BY site_key, kind = 'asked';

SELECT site_key, kind, place, evidence FROM draft ORDER BY key
