-- A country's units in the columns of a pack.
SELECT unit.code, unit.level, CASE WHEN unit.level > 0 THEN parent.code END, unit.name, unit.kind,
       unit.native_name, unit.aliases, unit.abbreviations, unit.former_names, unit.other_codes, unit.retired,
       ARRAY(
           SELECT successor.code
           FROM unnest(unit.successors) WITH ORDINALITY AS step (key, place)
           JOIN geocordon.unit AS successor USING (key)
           ORDER BY step.place
       ),
       unit.former_code, unit.population, unit.lat, unit.lon, unit.radius_km,
       unit.boundary_origin, unit.boundary_set, unit.tolerance_m, NULL
FROM geocordon.unit
LEFT JOIN geocordon.unit AS parent ON parent.key = unit.parent_key
WHERE unit.country = :country
ORDER BY unit.level, unit.code COLLATE "C"
