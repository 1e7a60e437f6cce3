-- data/pack.py explains these columns. They are filled when a country's newer pack is loaded.
ALTER TABLE geocordon.unit ADD COLUMN former_code text;
ALTER TABLE geocordon.place ADD COLUMN share real;
ALTER TABLE geocordon.postcode ADD COLUMN share real;
