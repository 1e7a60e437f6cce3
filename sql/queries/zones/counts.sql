-- A zone's counts: the fields of gis.zones.Counts.
SELECT count(*) FILTER (WHERE verdict = 'inside'),
    count(*) FILTER (WHERE verdict = 'undetermined'),
    count(*) FILTER (WHERE verdict = 'outside'),
    count(DISTINCT (site).manufacturer_key) FILTER (WHERE verdict <> 'outside'),
    count(*) FILTER (WHERE verdict = 'outside' AND (site).site_type <> 'plant')
FROM geocordon.screen(CAST(:zone AS jsonb), CAST(:registers AS text[]), explain => false)
