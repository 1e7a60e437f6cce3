INSERT INTO geocordon.issued_measure (version_key, name, action, products, effective_from, effective_until, description, shape)
VALUES (:key, :name, :action, :products, :starts, :ends, :description, ST_GeomFromWKB(:shape, 4326))
