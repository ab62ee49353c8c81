-- A signature gains 1,024 bytes for longer letter groups. With all of them set, those that exist
-- rule out what they did before, and no review has to be indexed again.
ALTER TABLE "SearchIndex" SET (toast_tuple_target = 8160);
UPDATE "SearchIndex" SET signature = signature || decode(repeat('ff', 1024), 'hex');
