-- AlterTable
ALTER TABLE "SearchBlock" ALTER COLUMN "place" DROP NOT NULL;

-- AlterTable
ALTER TABLE "SearchIndex" DROP COLUMN "revision",
ADD COLUMN     "build" TEXT NOT NULL,
ADD COLUMN     "erasures" INTEGER NOT NULL DEFAULT -1,
ADD COLUMN     "signature" BYTEA;
