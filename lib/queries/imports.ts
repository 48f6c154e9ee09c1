import { type UseMutationResult, useMutation, useQuery } from "@tanstack/react-query";
import { deleteImport, getImport, type ImportRecord, uploadImportFile } from "@/lib/contracts/imports";
import { ApiError, call, endpointQuery, endpointUrl, responseError, unreachableError } from "./client";

export interface NamedFile {
  /** Its path from the folder that was chosen. Logs take their environment and metadata from it. */
  name: string;
  content: Blob;
}

/** Uses XMLHttpRequest, because `fetch` reports no upload progress. */
export function uploadFile(
  importId: string,
  { name, content }: NamedFile,
  onProgress: (bytes: number) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(uploadImportFile.method, endpointUrl(uploadImportFile, { params: { importId }, query: { name } }));
    request.setRequestHeader("content-type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded);
    request.onerror = () => reject(unreachableError());
    request.onload = () => (request.status < 300 ? resolve() : reject(responseError(request.status, request.response)));
    request.send(content);
  });
}

/** Polls for as long as the caller is mounted. */
export function useImportProgress(importId: string): ImportRecord["progress"] {
  const query = useQuery({ ...endpointQuery(getImport, { params: { importId } }), refetchInterval: 500, gcTime: 0 });
  return query.data?.progress ?? null;
}

/** An old link can name a draft that has since been committed or swept. Discarding that must delete nothing. */
export function useDiscardDraft(importId: string, onSuccess: () => void): UseMutationResult<void, Error, void> {
  const params = { importId };
  return useMutation({
    mutationFn: async () => {
      try {
        if ((await call(getImport, { params })).status === "draft") await call(deleteImport, { params });
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 404)) throw error;
      }
    },
    onSuccess,
  });
}
