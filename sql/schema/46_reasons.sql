-- Why a site is listed, in words that can be sent to its firm. A sentence is a template followed by its values.
-- Each text here that starts with a capital or a value is translated in data/languages.

CREATE FUNCTION geocordon.worded(sentence text[]) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT format(sentence[1], VARIADIC sentence[2:])
$$;

CREATE FUNCTION geocordon.reason_outside() RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT 'Every place where the site may be is clear of the zone.'
$$;

CREATE FUNCTION geocordon.spot_name(evidence text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE evidence
        WHEN 'postcode' THEN 'Its postcode''s area'
        WHEN 'estate' THEN 'Its industrial estate or port'
        WHEN 'coordinate' THEN 'The area round its coordinates'
        WHEN 'town' THEN 'Its town or quarter'
        ELSE 'The place that its address names'
    END
$$;

-- What is said of a candidate whose verdict needs no distances.
CREATE FUNCTION geocordon.on_unit(verdict geocordon.verdict, basis geocordon.basis, level smallint, place text, evidence text)
RETURNS text[] LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE
        WHEN basis = 'anywhere' THEN ARRAY['The address could not be placed in any country, so the site may be anywhere.']
        WHEN basis = 'spot' THEN ARRAY[CASE WHEN verdict = 'inside' THEN '%1$s, in %2$s, lies in the zone.'
            ELSE '%1$s is in the zone, though the boundary of %2$s is not.'
        END, geocordon.spot_name(evidence), place]
        WHEN verdict = 'inside' THEN ARRAY[CASE basis
            WHEN 'former' THEN 'The address names a former unit, now in %1$s, that lies in the zone.'
            WHEN 'borrowed' THEN '%1$s has no boundary of its own; the one that it borrows lies in the zone.'
            WHEN 'pin' THEN 'A reviewer''s pin, in %1$s, lies in the zone.'
            ELSE '%1$s lies in the zone.'
        END, place]
        ELSE ARRAY[CASE
            WHEN basis = 'pin' THEN 'A reviewer''s pin, in %1$s, is on the zone''s edge.'
            WHEN basis = 'no_data' THEN 'The plume''s file does not say whether the threshold is reached where the site may be, in %1$s.'
            WHEN basis = 'succession' THEN 'The zone names a former unit, and the address, in %1$s, does not say whether it lay there.'
            WHEN level = 0 THEN 'The address does not say where in %1$s the site is.'
            WHEN basis = 'hierarchy' THEN 'Known only to %1$s, part of which is in the zone.'
            WHEN basis = 'borrowed' THEN '%1$s has no boundary of its own, and a borrowed one cannot rule the site out.'
            WHEN basis = 'unmapped' THEN '%1$s has no boundary on record.'
            ELSE 'Known only to %1$s, part of which is in the zone or close to it.'
        END, place]
    END
$$;

-- What is said of an undetermined spot, whose centre is `gap_km` outside the zone. `circle_km` is a lone circle's radius.
CREATE FUNCTION geocordon.on_spot(
    place text, evidence text, gap_km double precision, radius_km double precision, circle_km double precision
) RETURNS text[] LANGUAGE sql IMMUTABLE AS $$
    SELECT ARRAY[
        CASE
            WHEN circle_km IS NOT NULL THEN '%1$s, in %2$s, is %3$s to %4$s km from the centre of the zone.'
            WHEN gap_km > radius_km THEN '%1$s, in %2$s, is %3$s to %4$s km from the zone.'
            ELSE '%1$s, in %2$s, reaches across the edge of the zone.'
        END,
        geocordon.spot_name(evidence), place,
        greatest(0, floor(gap_km + coalesce(circle_km, 0) - radius_km))::text, ceil(gap_km + coalesce(circle_km, 0) + radius_km)::text
    ]
$$;

-- Why a spot that is clear of the zone does not clear its site.
CREATE FUNCTION geocordon.on_reach(place text, extent_km real) RETURNS text[] LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN extent_km IS NULL THEN ARRAY['But the address cannot rule out the rest of %1$s.', place]
        ELSE ARRAY['That is too close to rule the site out.']
    END
$$;

-- What is said of a second candidate, which is less in the zone than the first.
CREATE FUNCTION geocordon.on_other(verdict geocordon.verdict, place text, is_same_unit boolean, is_likelier boolean)
RETURNS text[] LANGUAGE sql IMMUTABLE AS $$
    SELECT ARRAY[CASE
        WHEN verdict <> 'outside' THEN 'But the site may also be elsewhere in %1$s.'
        WHEN is_same_unit THEN 'But the site may also be in a part of %1$s that is outside the zone.'
        WHEN is_likelier THEN 'But the site is more likely in %1$s, outside the zone.'
        ELSE 'But the site may also be in %1$s, outside the zone.'
    END, place]
$$;

-- Two units may have one chain: Serang is both a city and a regency.
CREATE FUNCTION geocordon.with_kind(chain text, kind text, is_needed boolean) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN is_needed AND kind <> '' THEN split_part(chain, ',', 1) || ' (' || kind || ')' || coalesce(substring(chain FROM ',.*'), '') ELSE chain END
$$;
