-- The later audit entries that changed a gazetteer, with its country.
SELECT key, subject FROM geocordon.audit WHERE key > :since AND action = 'gazetteer'
