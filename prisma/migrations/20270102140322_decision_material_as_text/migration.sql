-- AlterTable
ALTER TABLE "Decision" ALTER COLUMN "material" SET DATA TYPE TEXT;
