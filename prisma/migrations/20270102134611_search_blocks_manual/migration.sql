-- A search reads many blocks, and decompressing one costs more than looking through it.
ALTER TABLE "SearchBlock" SET (toast_tuple_target = 8160);
