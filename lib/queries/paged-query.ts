import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import type { Answer, Endpoint } from "@/lib/contracts/endpoint";
import { type CallInput, call, endpointQuery } from "./client";

const PAGE_SIZE = 200;

export interface Page<Row> {
  rows: Row[];
  total: number;
}

export interface PagedQuery<E extends Endpoint, Row> {
  /** Every row fetched so far, and the first page's whole answer. */
  data: (Page<Row> & { first: Answer<E> }) | undefined;
  error: Error | null;
  refetch: () => unknown;
  fetchMore: () => void;
}

/** Reads an endpoint that takes `offset` and `limit`. The old rows stay up while a new search loads. */
export function usePagedQuery<E extends Endpoint, Row>(
  endpoint: E,
  input: CallInput<E> & { query: object },
  toPage: (answer: Answer<E>) => Page<Row>,
): PagedQuery<E, Row> {
  const { data, error, refetch, fetchNextPage, isFetching } = useInfiniteQuery({
    queryKey: [...endpointQuery(endpoint, input).queryKey, "pages"],
    queryFn: ({ pageParam: offset, signal }) =>
      call(endpoint, { ...input, query: { ...input.query, offset, limit: PAGE_SIZE }, signal }),
    initialPageParam: 0,
    getNextPageParam: (last, _, offset) => (offset + PAGE_SIZE < toPage(last).total ? offset + PAGE_SIZE : null),
    placeholderData: keepPreviousData,
  });
  const first = data?.pages[0];
  return {
    data: data && first && { first, total: toPage(first).total, rows: data.pages.flatMap((page) => toPage(page).rows) },
    error,
    refetch,
    fetchMore: () => {
      if (!isFetching && !error) fetchNextPage();
    },
  };
}
