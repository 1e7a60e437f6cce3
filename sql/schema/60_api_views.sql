-- The views of schema api. Each has an integer key that lasts, and at most one geometry, which is indexed.

CREATE VIEW api.units AS
SELECT key, country AS country_code, code,
    CASE WHEN level = 0 OR starts_with(code, country || '-') THEN code ELSE country || ':' || code END AS region,
    level, name, kind, native_name, chain, parent_key, path, retired, successors, population,
    boundary_origin, boundary_key, tolerance_m, boundary AS geom
FROM geocordon.unit;
COMMENT ON VIEW api.units IS 'Administrative units of the loaded countries, retired ones included';
COMMENT ON COLUMN api.units.key IS 'The same in every database and every release';
COMMENT ON COLUMN api.units.region IS 'What api.screen and the commands take: KH, JP-07, CN:370212';
COMMENT ON COLUMN api.units.path IS 'The keys from the country down to this unit';
COMMENT ON COLUMN api.units.retired IS 'The day it ceased to exist; null for today''s units';
COMMENT ON COLUMN api.units.boundary_origin IS 'own or children; or predecessors or parent, which are borrowed';
COMMENT ON COLUMN api.units.boundary_key IS 'The unit whose geom stands for this one: itself, or an ancestor';
COMMENT ON COLUMN api.units.tolerance_m IS 'How far the true boundary may lie from geom';

CREATE VIEW api.hierarchy AS
SELECT unit.key, unit.region, unit.level, unit.country_code, country.name AS country,
    one.key AS level1_key, one.code AS level1_code, one.name AS level1,
    two.key AS level2_key, two.code AS level2_code, two.name AS level2,
    three.key AS level3_key, three.code AS level3_code, three.name AS level3, unit.geom
FROM api.units AS unit
JOIN geocordon.country ON country.code = unit.country_code
LEFT JOIN geocordon.unit AS one ON one.key = ANY (unit.path) AND one.level = 1
LEFT JOIN geocordon.unit AS two ON two.key = ANY (unit.path) AND two.level = 2
LEFT JOIN geocordon.unit AS three ON three.key = unit.key AND three.level = 3
WHERE unit.retired IS NULL;
COMMENT ON VIEW api.hierarchy IS 'Today''s units, each with its country and levels 1 to 3 side by side';

CREATE VIEW api.manufacturers AS
SELECT site_key AS key, register, is_sample, id, name, address, country_code, level1, level1_code, level1_native,
    level2, level2_code, level2_native, level3, level3_code, level3_native, postcode, standard_address, status,
    confidence, quality_score, lat, lon, radius_km, products, site_type, presence,
    ST_Point(lon, lat, 4326)::geometry(Point, 4326) AS geom, importer, email, phone, expiry, expires, other_columns, details
FROM geocordon.site_detail
WHERE presence IN ('present', 'absent');
COMMENT ON VIEW api.manufacturers IS 'One row for each site that is screened';
COMMENT ON COLUMN api.manufacturers.id IS 'The firm''s id in its register; its sites share it';
COMMENT ON COLUMN api.manufacturers.is_sample IS 'A made-up firm of the demo';
COMMENT ON COLUMN api.manufacturers.presence IS 'absent: missing from the register''s latest file, but still screened';
COMMENT ON COLUMN api.manufacturers.expires IS 'The registration''s last day, if `expiry` can be read as one';
COMMENT ON COLUMN api.manufacturers.details IS 'The register''s other columns by its own headings, an object for each row';
COMMENT ON COLUMN api.manufacturers.geom IS
    'The centre of a circle of radius_km that very likely holds the site. Never select a zone''s firms by it: use api.screen';

CREATE VIEW api.candidates AS
SELECT site.key * 1000 + rank AS key, site.key AS site_key, rank, probability, unit_key, chain, former_key, is_pin,
    evidence, candidate.lat, candidate.lon, candidate.radius_km, extent_km
FROM geocordon.site
JOIN geocordon.candidate USING (location_key)
JOIN geocordon.unit ON unit.key = unit_key
WHERE presence IN ('present', 'absent');
COMMENT ON VIEW api.candidates IS 'The units where each site may be, likeliest first. Verdicts rest on these';
COMMENT ON COLUMN api.candidates.evidence IS 'What gives lat and lon: town, postcode, estate or coordinate';
COMMENT ON COLUMN api.candidates.extent_km IS 'The site is this near lat and lon 999 times in 1,000. If null, only the unit is trusted';
COMMENT ON COLUMN api.candidates.former_key IS 'The retired unit that the address names';

CREATE VIEW api.versions AS
SELECT version.key, name AS incident, number AS version,
    NOT EXISTS (SELECT FROM geocordon.version AS later WHERE later.incident_key = incident.key AND later.number > version.number)
        AS is_latest,
    version.plan ->> 'title' AS title, version.plan ->> 'grounds' AS grounds, issued_at, issued_by,
    version.approved_at, version.approved_by, approval, sha256,
    (counts -> 'inside')::integer AS inside, (counts -> 'undetermined')::integer AS undetermined,
    (counts -> 'outside')::integer AS outside, (counts -> 'flagged_outside')::integer AS flagged_outside,
    basis -> 'registers' AS registers, (basis -> 'gazetteer')::integer AS gazetteer, basis ->> 'model' AS model
FROM geocordon.version
JOIN geocordon.incident ON incident.key = incident_key;
COMMENT ON VIEW api.versions IS 'Every issued version of every incident, and what it was made from';
COMMENT ON COLUMN api.versions.sha256 IS 'Of the version''s CSV export';
COMMENT ON COLUMN api.versions.flagged_outside IS 'Offices, post boxes and vessels among the outside';

CREATE VIEW api.zones AS
SELECT measure.key, incident, version, name AS measure, action, products, effective_from, effective_until, description,
    shape AS geom
FROM geocordon.issued_measure AS measure
JOIN api.versions ON versions.key = version_key
WHERE is_latest;
COMMENT ON VIEW api.zones IS 'The measures of each incident''s latest issued version, with their zones as drawn then';

CREATE VIEW api.listed AS
SELECT listed.key, incident, version, is_latest, issued_at, site_key, register, id, name, address, country_code,
    level1, level1_code, level1_native, level2, level2_code, level2_native, level3, level3_code, level3_native,
    postcode, standard_address, status, confidence, quality_score, lat, lon, radius_km, verdict, reason, share,
    distance_km, products, site_type, presence, action, measure_products, product_match, effective_from,
    effective_until, exemption, measures, geocordon.action_on(holds, current_date) AS action_in_force,
    ST_Point(lon, lat, 4326)::geometry(Point, 4326) AS geom, tier, reached_by, schedule, importer, email, expiry, other_columns
FROM geocordon.issued_row AS listed
JOIN api.versions ON versions.key = version_key;
COMMENT ON VIEW api.listed IS 'The rows of every issued version';

CREATE VIEW api.affected AS SELECT * FROM api.listed WHERE is_latest;
COMMENT ON VIEW api.affected IS 'The rows of each incident''s latest issued list';
COMMENT ON COLUMN api.affected.site_key IS 'The site''s key in api.manufacturers';
COMMENT ON COLUMN api.affected.verdict IS 'inside or undetermined, under the strictest measure';
COMMENT ON COLUMN api.affected.share IS 'The chance that the site is in the zone';
COMMENT ON COLUMN api.affected.action IS 'As issued: ban, certify, test, monitor or exempt';
COMMENT ON COLUMN api.affected.action_in_force IS 'Today, by the dates of its measures and exemptions; null for none';
COMMENT ON COLUMN api.affected.product_match IS 'yes, unknown, or no by an official''s mapping';
COMMENT ON COLUMN api.affected.geom IS 'The centre of a circle of radius_km that very likely holds the site';

CREATE VIEW api.audit AS SELECT key, at, actor, signed_in, action, subject, detail FROM geocordon.audit;
COMMENT ON VIEW api.audit IS 'Who did what, and when';
