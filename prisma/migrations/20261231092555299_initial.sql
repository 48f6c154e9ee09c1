-- CreateEnum
CREATE TYPE "ImportStatus" AS ENUM ('draft', 'writing', 'committed');

-- CreateEnum
CREATE TYPE "AbilityKind" AS ENUM ('core', 'soft');

-- CreateEnum
CREATE TYPE "GradientKind" AS ENUM ('cosines', 'vectors');

-- CreateTable
CREATE TABLE "Pool" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "description" TEXT NOT NULL DEFAULT '',
    "version" INTEGER NOT NULL DEFAULT 1,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "layoutVersion" INTEGER NOT NULL DEFAULT 1,
    "holdoutGroups" JSONB NOT NULL DEFAULT '[]',
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Pool_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Environment" (
    "poolId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "heldOut" BOOLEAN NOT NULL DEFAULT false,
    "successRule" JSONB,

    CONSTRAINT "Environment_pkey" PRIMARY KEY ("poolId","id")
);

-- CreateTable
CREATE TABLE "Import" (
    "id" TEXT NOT NULL,
    "poolId" TEXT NOT NULL,
    "status" "ImportStatus" NOT NULL DEFAULT 'draft',
    "revision" INTEGER,
    "progress" JSONB,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "Import_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Upload" (
    "id" TEXT NOT NULL,
    "importId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "size" BIGINT,

    CONSTRAINT "Upload_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "UploadChunk" (
    "uploadId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "UploadChunk_pkey" PRIMARY KEY ("uploadId","position")
);

-- CreateTable
CREATE TABLE "SourceFile" (
    "id" TEXT NOT NULL,
    "importId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "format" TEXT,
    "unit" TEXT,
    "options" JSONB NOT NULL,
    "contentHash" TEXT NOT NULL,
    "records" INTEGER NOT NULL,
    "environments" TEXT[],
    "continuesId" TEXT,

    CONSTRAINT "SourceFile_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Trajectory" (
    "id" TEXT NOT NULL,
    "fileId" TEXT NOT NULL,
    "line" INTEGER NOT NULL,
    "prefixHash" TEXT NOT NULL,
    "environment" TEXT NOT NULL,
    "externalId" TEXT,
    "model" TEXT,
    "task" TEXT,
    "success" BOOLEAN,
    "reward" DOUBLE PRECISION,
    "error" TEXT,
    "truncated" BOOLEAN NOT NULL,
    "labels" TEXT[],
    "labelled" BOOLEAN NOT NULL,
    "stepCount" INTEGER NOT NULL,
    "steps" TEXT NOT NULL,

    CONSTRAINT "Trajectory_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ProfileEntry" (
    "fileId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "line" INTEGER NOT NULL,
    "environment" TEXT NOT NULL,
    "ability" TEXT NOT NULL,
    "value" DOUBLE PRECISION NOT NULL,
    "kind" "AbilityKind",

    CONSTRAINT "ProfileEntry_pkey" PRIMARY KEY ("fileId","position")
);

-- CreateTable
CREATE TABLE "Transition" (
    "fileId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "line" INTEGER NOT NULL,
    "environment" TEXT NOT NULL,
    "from" TEXT NOT NULL,
    "to" TEXT NOT NULL,
    "frequency" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Transition_pkey" PRIMARY KEY ("fileId","position")
);

-- CreateTable
CREATE TABLE "CatalogEntry" (
    "fileId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "line" INTEGER NOT NULL,
    "environment" TEXT NOT NULL,
    "attributes" JSONB NOT NULL,

    CONSTRAINT "CatalogEntry_pkey" PRIMARY KEY ("fileId","position")
);

-- CreateTable
CREATE TABLE "GradientSet" (
    "fileId" TEXT NOT NULL,
    "kind" "GradientKind" NOT NULL,
    "dimension" INTEGER,
    "provenance" JSONB NOT NULL,

    CONSTRAINT "GradientSet_pkey" PRIMARY KEY ("fileId")
);

-- CreateTable
CREATE TABLE "GradientRow" (
    "setId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "line" INTEGER,
    "environment" TEXT NOT NULL,
    "values" BYTEA NOT NULL,
    "bytesPerValue" INTEGER NOT NULL,

    CONSTRAINT "GradientRow_pkey" PRIMARY KEY ("setId","position")
);

-- CreateTable
CREATE TABLE "Selection" (
    "id" TEXT NOT NULL,
    "poolId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "methodVersion" INTEGER NOT NULL,
    "settings" JSONB NOT NULL,
    "fingerprint" JSONB NOT NULL,
    "result" JSONB NOT NULL,
    "figures" JSONB NOT NULL,
    "inputs" JSONB NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Selection_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Import_poolId_idx" ON "Import"("poolId");

-- CreateIndex
CREATE INDEX "Upload_importId_idx" ON "Upload"("importId");

-- CreateIndex
CREATE INDEX "SourceFile_importId_idx" ON "SourceFile"("importId");

-- CreateIndex
CREATE INDEX "Trajectory_fileId_id_idx" ON "Trajectory"("fileId", "id");

-- CreateIndex
CREATE INDEX "Trajectory_environment_idx" ON "Trajectory"("environment");

-- CreateIndex
CREATE INDEX "Trajectory_prefixHash_idx" ON "Trajectory"("prefixHash");

-- CreateIndex
CREATE INDEX "Selection_poolId_idx" ON "Selection"("poolId");

-- AddForeignKey
ALTER TABLE "Environment" ADD CONSTRAINT "Environment_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Import" ADD CONSTRAINT "Import_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Upload" ADD CONSTRAINT "Upload_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "UploadChunk" ADD CONSTRAINT "UploadChunk_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "Upload"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SourceFile" ADD CONSTRAINT "SourceFile_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Trajectory" ADD CONSTRAINT "Trajectory_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "SourceFile"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ProfileEntry" ADD CONSTRAINT "ProfileEntry_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "SourceFile"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Transition" ADD CONSTRAINT "Transition_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "SourceFile"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "CatalogEntry" ADD CONSTRAINT "CatalogEntry_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "SourceFile"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GradientSet" ADD CONSTRAINT "GradientSet_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "SourceFile"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "GradientRow" ADD CONSTRAINT "GradientRow_setId_fkey" FOREIGN KEY ("setId") REFERENCES "GradientSet"("fileId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Selection" ADD CONSTRAINT "Selection_poolId_fkey" FOREIGN KEY ("poolId") REFERENCES "Pool"("id") ON DELETE CASCADE ON UPDATE CASCADE;
