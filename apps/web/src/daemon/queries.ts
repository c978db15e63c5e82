import {
  QueryClient,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import type { QueryOf, ReplyOf, RouteName } from "@warden/protocol";
import { useRef } from "react";
import { client } from "./client.ts";
import { liveChanges } from "./live.ts";

const REFRESH_MS = 5000;

// A daemon on this machine answers also when the browser thinks that it is offline.
export const queryClient = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
});

interface Reading<Name extends RouteName> {
  id?: string;
  query?: QueryOf<Name>;
  enabled?: boolean;
  refetchInterval?: number | false;
}

/** A route's reply, kept fresh while it is on the screen. */
export function useReply<Name extends RouteName>(
  name: Name,
  { id, query, enabled, refetchInterval = REFRESH_MS }: Reading<Name> = {},
): UseQueryResult<ReplyOf<Name>> {
  return useQuery({
    queryKey: [name, id, query],
    queryFn: ({ signal }) => client.call(name, ...([{ id, query, signal }] as never)),
    enabled,
    refetchInterval,
  });
}

/** Something that the operator does, once at a time. Whatever comes of it, what is on the screen is read again. */
export function useAction<Input = void, Result = unknown>(
  act: (input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  // `isPending` turns true only at a later render, which a second click can beat.
  const isUnderWay = useRef(false);
  const mutation = useMutation({
    mutationFn: act,
    onSettled() {
      isUnderWay.current = false;
      liveChanges.refresh();
      void queryClient.invalidateQueries();
    },
  });
  const mutate: typeof mutation.mutate = (...given) => {
    if (isUnderWay.current) return;
    isUnderWay.current = true;
    mutation.mutate(...given);
  };
  return { ...mutation, mutate };
}
