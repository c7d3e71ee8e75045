/** Stems of the words that conversation and requests are made of, whatever their subject. */
const EVERYDAY = new Set(
  `ok okay yes yeah no not pleas thank hi hello sure sorri good great fine nice bad right wrong better best
 continu proceed ahead again now today yesterday tomorrow still alreadi first last next later befor after until sinc
 go get make take give put keep let tri use need want like look see show tell say ask know think mean find help
 add fix chang updat check work run start stop finish done happen seem come turn call write read explain move set
 all everi more most less much mani few other anoth same new old one two onli even well realli actual mayb alway never
 thing someth anyth everyth noth stuff way kind type part time day week year peopl here up down out off over back
 through between under around without must may break error fail problem`.split(/\s+/),
);

/** Whether a term turns up in prompts on any subject, however rare it is among the memories. */
export function isEveryday(term: string): boolean {
  return EVERYDAY.has(term);
}
