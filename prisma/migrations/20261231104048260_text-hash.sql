-- AlterTable
ALTER TABLE "EmbeddingRow" ADD COLUMN     "textHash" TEXT;
