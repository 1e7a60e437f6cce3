SELECT site_key, kind, place, evidence, actor, decided_at, decision.key,
    coalesce(nullif(site.name, ''), manufacturer.id), due, undoes,
    presence IN ('present', 'absent')
        AND decision.key IN (SELECT key FROM geocordon.standing_decision WHERE site_key = site.key)
FROM geocordon.decision
JOIN geocordon.site ON site.key = site_key
JOIN geocordon.manufacturer ON manufacturer.key = manufacturer_key
WHERE (CAST(:keys AS bigint[]) IS NULL OR decision.key = ANY(CAST(:keys AS bigint[])))
    AND (CAST(:site AS bigint) IS NULL OR site_key = :site)
    AND (CAST(:registers AS integer[]) IS NULL OR site.register_key = ANY(CAST(:registers AS integer[])))
ORDER BY decision.key DESC
LIMIT :limit
