import type { People } from "./forge.ts";

/** Whether all of these logins may steer an agent. It throws if the forge cannot tell, which is neither a yes nor a no. */
export type Trust = (...logins: string[]) => Promise<boolean>;

/**
 * Trusts the people who may write to the repository, and the `bots`. It asks once about each login, so make a new one for
 * each look at the forge: access can be taken away.
 */
export function createTrust(people: Pick<People, "canWrite">, bots: string[]): Trust {
  const answers = new Map(bots.map((bot) => [bot.toLowerCase(), Promise.resolve(true)]));
  return async (...logins) => {
    for (const login of logins) {
      const answer = answers.get(login.toLowerCase()) ?? people.canWrite(login);
      answers.set(login.toLowerCase(), answer);
      if (!(await answer)) return false;
    }
    return logins.length > 0;
  };
}
