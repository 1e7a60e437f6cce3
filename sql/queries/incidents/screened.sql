-- How many sites are screened, and how many of them are offices, post boxes or vessels.
SELECT count(*), count(*) FILTER (WHERE site_type <> 'plant') FROM geocordon.screened_sites(CAST(:registers AS text[]))
