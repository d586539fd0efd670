import { useEffect, useEffectEvent, useState } from "react";
import { useLocation, useNavigate, useNavigationType } from "react-router";
import { type RunForm, readRunForm, writeRunForm } from "./run-form.ts";

/** It is given the form as it is by then, so that an upload that ends late undoes nothing. */
export type ChangeForm = (change: (form: RunForm) => Partial<RunForm>) => void;

const ECHO = "run-form";

/**
 * The form is echoed into the address, where Back and a reload find it. Fields read the state, since
 * the address follows a keystroke too late for them.
 */
export function useRunForm(defaultEval: string): [RunForm, ChangeForm] {
  const location = useLocation();
  const navigate = useNavigate();
  const isEcho = useNavigationType() === "REPLACE" && location.state === ECHO;
  const read = (): { form: RunForm; isChanged: boolean } => ({
    form: readRunForm(new URLSearchParams(location.search), defaultEval),
    isChanged: false,
  });
  const [{ form, isChanged }, setState] = useState(read);
  const [seenKey, setSeenKey] = useState(location.key);
  if (location.key !== seenKey) {
    setSeenKey(location.key);
    if (!isEcho) setState(read());
  }

  const echo = useEffectEvent((changed: RunForm) => {
    const search = `?${writeRunForm(changed, location.search)}`;
    void navigate({ search }, { replace: true, state: ECHO });
  });
  useEffect(() => {
    if (isChanged) echo(form);
  }, [form, isChanged]);

  return [
    form,
    (change) =>
      setState((last) => ({ form: { ...last.form, ...change(last.form) }, isChanged: true })),
  ];
}
