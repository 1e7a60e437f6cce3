-- Both stay empty until the sites are verified again, which the next list does.
ALTER TABLE geocordon.candidate
    ADD COLUMN extent_km real,  -- the site is this close to lat, lon 999 times in 1,000; null where that is not measured
    ADD COLUMN evidence text;  -- what the spot is: town, postcode, estate or coordinate
