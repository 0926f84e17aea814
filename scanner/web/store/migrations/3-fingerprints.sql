-- A digest of what the request asked. It is null where that is not known, and then fits any request.
ALTER TABLE receipts ADD COLUMN fingerprint TEXT;
