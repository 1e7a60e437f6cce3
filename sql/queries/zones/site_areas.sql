-- GeoJSON features of where a site may be.
SELECT json_build_object(
    'type', 'Feature',
    'geometry', CAST(ST_AsGeoJSON(area.shape, 5) AS json),
    'properties', json_build_object(
        'kind', area.kind, 'rank', rank, 'unit_key', unit_key, 'chain', unit.chain, 'probability', probability,
        'borrowed', area.kind = 'unit' AND unit.boundary_origin IN ('predecessors', 'parent')
    )
)
FROM geocordon.site
JOIN geocordon.candidate USING (location_key)
JOIN geocordon.unit ON unit.key = unit_key
LEFT JOIN geocordon.unit AS lender ON lender.key = unit.boundary_key,
    LATERAL (VALUES
        ('unit', geocordon.sketch(lender.boundary, 300)),
        (
            CASE WHEN is_pin THEN 'pin' ELSE 'spot' END,
            geocordon.circle_polygon(candidate.lat, candidate.lon, coalesce(candidate.radius_km, 0))
        )
    ) AS area (kind, shape)
WHERE site.key = :site AND area.shape IS NOT NULL
ORDER BY rank, area.kind DESC
