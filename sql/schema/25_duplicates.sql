-- What reviewers have said of pairs of sites that look like one. Nothing is merged; the audit log has the history.
CREATE TABLE geocordon.duplicate_ruling (
    first_key bigint NOT NULL REFERENCES geocordon.site,
    second_key bigint NOT NULL REFERENCES geocordon.site,
    is_same boolean NOT NULL,
    PRIMARY KEY (first_key, second_key),
    CHECK (first_key < second_key)
);
