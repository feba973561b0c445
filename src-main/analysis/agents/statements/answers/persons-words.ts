// The phrases by which a person's answer is known. They are matched against `Sentence.plain`.

/** The work is said to fail. */
export const FAILS = new RegExp(
  [
    String.raw`\b(is|are|'s|'re|still|now|keeps?|kept|started|also|somehow|tests?|ci|build|checks?)( \w+){0,2} (failing|crashing|erroring|broken|hanging|throwing|timing out)\b`,
    String.raw`\b(it|they|this|that|tests?|specs?|ci|build|lint\w*|checks?|pipeline|job|workflow|action|deploy\w*|compil\w+|app|server|script|command|install\w*|typecheck|e2e|still|now|just)( (has|have|is|are|still|now|just|also|all))* (fail(s|ed)?|crash(es|ed)|errored|errors out|hangs|panic(s|ked)|broke|(?<=(is|are|still) )red)\b(?! (when|if) (?!I|we|you|\w+ing\b))`,
    String.raw`\b(still|are|there's|theres|got|getting|get|have|see|seeing|some)( \w+){0,3} (failures?|fail[sz]|(an|this|these|the same|the following|following|another|new|lint\w*|type|build|compile|ts|console) errors?|an exception|a crash|a panic|an import cycle|a [45]0\d)\b`,
    String.raw`\b(does ?n[o']?t|did ?n[o']?t|do ?n[o']?t|is ?n[o']?t|are ?n[o']?t|can ?n?[o']t|still not|no longer|won'?t|(?<!let)'s not|its not)( (seem to|seem to be|really|actually|even|quite))? (work(s|ing)?|compil(e|es|ing)|pass(es|ing)?|fix(ed)?|build(s|ing)?|help(?! (me|us|with|to))|start(?= any ?more| up|\W*$)|load(s|ing)?|render(s|ing)?|show(ing)? up)\b(?! (through|by|like that|that|the|a|any|for (us|me))\b)`,
    String.raw`\b(does|did|has) ?n[o']?t( \w+ly)? (fix|solve|resolve)(e?d)? (it|this|that|anything|the)\b|(?<!\b(I'm|am|we're|we are|you're|you are) )\bnot working\b(?! (on|with|for|as an?|in the)\b)`,
    String.raw`\bstill (not|(is|are|does|do|wo|ca) ?n[o']?t) (?!(sure|convinced|clear|happy|quite|ideal|great|think|understand|like|want|know|need|get (it|why|what|how))\b)\w+`,
    String.raw`\b(threw|throwing|encountered|gave|giving|showing|causes|caused|causing|there('s| is| are))( me)? (an?|this|these|the following|some|another)( \w+)? (errors?|exceptions?)\b(?! (handl|messag|case|path|type|code|class|check|log|state)\w*)`,
    String.raw`^\W*(\w+\W+){0,2}(still (fail\w*|broken|the same|nothing|no \w+)|(still )?same (error|issue|problem|result|output|logs|thing happen)|no change|nothing (happens|changed))\b`,
    String.raw`\b(you|that|this|change|fix|commit|\w+ has)( just| kind of)? broken? (the|our|my|it|something|everything)\b|\byou broke\b|\b(went|turned) red\b(?=.*\b(ci|commit|push|pr|actions)\b)`,
    String.raw`(?<!\bcan )\bstill (seeing|getting|see|get|happen(s|ing)|shows|showing|can'?t|cannot)\b|\bstill (\w+ )?(the same|an?|this) (error|issue|problem)|\b(is|are|'s) still (wrong|incorrect)\b|\byou (said|claimed)\b.{0,60}\bbut (they|it) (do|does|is|are|did) ?n[o']?t\b|\b(errors?|warnings?|bug|issue|problem) (is|are) still (there|present|happening)|\b(error|bug|issue|problem) persists\b`,
    String.raw`\b(ci|linter|compiler|pipeline|typescript|eslint|mypy|clippy) (is |now |still )*(complain|flag|unhappy|not happy)|\b(gaps|problems|issues|errors|warnings)( \w+){0,2} (in|by|from) ci\b`,
    String.raw`(?<!\b(it|which|that|when|to) )\b(fails|failed|crashes|crashed)(?=\W*$|:| (with|again|now|on|in|at|for me|because)\b)(?<=^.{0,80})`,
    String.raw`(?<!\b(understood|did|got|doing) )\bsomething('s| is| went)? (wrong|broke)|\bfix (this|these|the|that)( \w+){0,2} (errors?|failures?)\b|^\W*fix \w+ errors?\W*$|^\W*(still )?(got|getting) error\b|\b(errors?|issues?|problems?) still (remain|persist)|\bfix( the)? failing\b|^\W*(\w+ )?(failing|failed) (tests?|ci|build|checks?)\b`,
    // With no verb, or only the order to mend it.
    String.raw`^\W*(\w+\W+)?((lint(er|ing)?|type|typescript|build|compile|ci|tests?|e2e) (errors?|failures?)(?=\W*$| (in|on|again|now)\b)|ci red\b|error again|not fixed|no (luck|dice)|(issue|problem|bug) remains)`,
    String.raw`\bfix (the )?(broken (tests?|build|ci)|(ci|build|pipeline)(?=\W*$| (first|please|and)\b))|\b(that|this|it) (did nothing|made (it|things) worse)|\bblew up(?=\W*$| (with|again|now|on|after)\b)`,
  ].join('|'),
  'i',
);

/** Of those words, the ones that nobody uses of a matter of taste. */
export const BREAKS_DOWN = /\b(fail(s|ed|ing)|crash\w*|broke|blew up|went red|panic\w*|hangs)\b/i;

/** The person tells how a program misbehaves. Only the agent's reaction ties that to its work. */
export const SYMPTOM = new RegExp(
  [
    String.raw`\b(can ?n?[o']?t|unable to)( even| seem to)? (get|see|log|sign|open|click|find|run|start|load|select|scroll|type|connect|access|save|view|launch|upload|create|show)\b|\b(do ?n[o']?t|not) see(ing)?\b(?! (why|how|the (point|need|value|use)|a (need|reason))\b)`,
    String.raw`(?<!\b(I|we|you) )\b((do|does|did|is|are|wo) ?n[o']?t|('s|its|is|are)( \w+)? not|never|no longer)( \w+)? (seem to (do|be able)|clickable|show|appear|display|visible|accessible|found|updat|open|start|respond|chang|do anything|trigger|fir(e|ing)|sav(e|ing)|happen|run|align|cent|appl(y|ied)|go away|mov(e|ing)|stop|clos(e|ing)|clear(s|ed|ing)|persist)`,
    String.raw`\b(is|are|'s|looks?|seems?( to be)?|comes? out|gets?|goes|now|still)( \w+)? (empty|blank|NaN|stuck|frozen|cut off|misaligned|buggy|non-?functional|messed up)\b`,
    String.raw`\b(get|gets|got|getting|see|seeing|shows?|showing)( \w+){0,3} (errors?|exceptions?)\b(?! (handl|case|path|type|class|check|wrap)\w*)|\b(an?|the|this) ([45]0\d|mismatch)\b|^\S+\.\w+:\d+:\d+: `,
    String.raw`(^\W*|(\b(is|are)|'s) )still (?!(us|go|wait|miss|think|work|learn|be)ing\b)\w+ing\b|\bstill there\b|\bcontinues to\b|\bpersists\b|\binvisible\b`,
    String.raw`\b(regress\w+|disappear\w+|flicker\w*|freez\w+|overlap(s|ping| on\w*)|overflow(s|ing)|glitch\w*|do(es)? nothing|times out|(another|new) error|same (thing|behaviou?r)(?=\W*$)|(blank|white) (page|screen))\b`,
  ].join('|'),
  'i',
);

/** Words that as often open a remark on style. It takes a diagnosis to make them a report of a fault. */
export const HINT = new RegExp(
  [
    String.raw`\b(is|are|'s|looks?|seems?|now|still)( \w+)? (missing|null|wrong|incorrect|invalid|gone|hidden|duplicated|off|undefined)\b|\bcan ?n?[o']?t (?!(think|remember|recall|tell|decide|wait|believe|be|we|you|just)\b)\w+`,
    String.raw`(^\W*(\w+\W+)?|\bbut )now,? (when|if|it|i|the|there|shows?|get\w*)\b|\bnow (shows?|gets?|says|returns)\b|\bstill\b(?! (need|want|think|have to|like|a|be)\b)|\bthere('s| is| are) (now )?no\b`,
    String.raw`\bI('m| am)? (just |only )?(get|got|getting|tried|ran|tested|see(ing)? (this|only))\b|\bwhen(ever)? (I|clicking|running|testing|calling|opening)\b`,
    String.raw`(?<!\b(I|we|you) )\b(is|are)(n'?t| not) (\w+ing|correct)\b`,
    String.raw`\b(errors?|exceptions?)\b(?! (handl|case|path|type|class|check|wrap|messag)\w*)|^\W*getting\b|\bfix this:|\/actions\/runs\/\d|\bterminals[\\/]\d+\.txt:\d`,
  ].join('|'),
  'i',
);

/** Before those words, these make them a wish, a condition or a thing of the past. */
export const SUPPOSED =
  /\b(if|unless|whether|in case|would|could(?! you)|should|might|may|will|make sure|ensure|so that|that way|imagine|suppose|say|before|until|was|were|used to|no(?! longer|,| change| luck| dice| (it|I|we|that|this)\b)(?<!still no)|(not|no longer)(?= fail| crash| broken)|when(ever)? (a|an|the)|any(?! idea)|without|never|0|zero|nothing(?= (is|has|else))|make|add|write|handle|expect\w*|want|id like)\b|'d\b|'ll\b/i;
/** A clause that opens like this asks for something, and the failure is a part of what it asks for. */
export const REQUESTS =
  /^\W*((ok(ay)?|now|also|then|but|and|so|please|just|let's|(can|could) (you|we)|we (need|have) to)\W+)*(add|write|make|set|create|implement|show|display|print|log|throw|return|raise|retry|alert|notify|warn|document|describe|mention|note|list|mark|simulate|mock|assert|confirm|verify|(test|check) (that|how|what|if|whether|.{1,40} still)|pretend|summari[sz]e|give me|ignore|skip|leave|remove|delete|rename|do ?n[o']?t (?!work|see|get))\b(?!\(|( (in|out|up|button|page|view|command|step))? (is|are|was|still|now|keeps?|does|did|fail(?!-)|crash)\w*)/i;
/** The failure is the condition of something else: "when saving fails". "When I save it fails" is none. */
export const AS_CONDITION =
  /\b(when(ever)?|once|where) (?!(I|we|you)\b)[\w-]+( [\w-]+)?( (fails?|crash(es)?|hangs|errors out)|('s| is| are) (empty|blank|missing|null|undefined|invalid))$/i;
/** So is a whole sentence that says what is to happen then. */
export const IS_A_RULE =
  /^\W*(if|what if|when(ever)? (a|an|the user))\b|\bwhen (an?|the) \w+ fails\b/i;
/** A question that takes the failure for granted reports it. */
export const ASKS_WHY = /\b(why|how come|any ideas?|fix|can you|could you|can we)\b/i;

/** An order to mend a check says that it fails, unless it only asks for a change to it. */
export const ORDERS_A_REPAIR =
  /^\W*(\w+\W+){0,3}?(fix|address|resolve|sort out|repair)( (the|all|those|these|our|any|remaining|unit|integration|up))*( (issues|errors|warnings|problems) (in|from|with)( the)?)? (`[^`]*)?\b(tests?|specs|lint\w*|build|ci|e2e|types|type ?check\w*)\b/i;

/** A symptom in such a sentence is only the reason for a new wish. */
export const ASKS_FOR_WORK = /\b(can|could) (you|we|it) (?!(please )?fix)\w+.*\?$/i;
export const OPENS_A_QUESTION =
  /^\W*(\w+\W+)?(is|are|was|were|do|does|did|has|have|will|would|should|what|which|how|when)\b/i;

/** Lines that only a program writes, when something has failed. */
export const PASTED_FAILURE = new RegExp(
  String.raw`^(?!["“].*["”] \w)[ \t]{0,12}\W{0,4}(${[
    String.raw`Traceback \(most recent|--- FAIL: |FAIL(ED)? +\S+[./:]|panic: |fatal( error)?: |thread '.*' panicked`,
    String.raw`(Uncaught |Unhandled )?(\(in promise\) )?[\w.]*(Error|Exception)(\[\w+\])?: \S(?!.*[,;{]$)|[A-Z][\w:]+Error \(\w`,
    String.raw`error(\[E\d+\]| TS\d+)?: \S+ \S+ \S(?!.*[,;{]$)|npm (ERR!|error) |\S+:\d+(:\d+)?:? (- )?error\b|\d+:\d+ {2,}error {2,}\S|e: file:\S+ `,
    String.raw`Failed to \w+.*: \S|Module not found: |Compiled with problems|Error Type$|[\dTZ:. -]{8,30}\W{0,3}ERROR\b|ERROR(\]|:  )`,
    String.raw`(GET|PUT|POST|PATCH|DELETE) http\S+ .*\b[45]\d\d [(A-Z]|status(Code)?": ?5\d\d,.*\}$`,
    String.raw`.*(completed|terminated|exited|failed) with (exit )?code:? [1-9]|.*\b((Type|Reference|Syntax|Attribute|Import|(?<=\.)[A-Z]\w+)Error|[A-Z]\w+Exception): \S|make(\[\d\])?: \*\*\* `,
    // A frame of a stack.
    String.raw`at \S.*([a-z>]:\d+:\d+|\.(java|kt):\d+)\)?$|File ".+\.py", line \d+`,
    String.raw`(\w+: )?[Ss]egmentation fault\b|\S+: (line )?\d+: .*(not found|syntax error)|\w+: cannot \w+ .*: [A-Z]`,
  ].join('|')}).*`,
  'm',
);

/** Before a pasted failure, these make it a sample of what is wanted. */
export const AS_EXAMPLE =
  /\b(example(?![./]\w)|e\.g\.|such as|like (this|the|in)|should (be|say|print|show|look)|instead of|format)\b/i;

/** The person puts it down to something other than the agent's work. */
export const NOT_THE_AGENTS =
  /\b(flake?y|unrelated|pre-?existing|nvm|never ?mind|oh wait|that('?s| was) (just )?my|my (bad|fault|mistake)|I( just)? (messed|broke|forgot|missed|changed|merged|rebased|tweaked|tidied|refactored|rewrote|bumped|upgraded|(added|wrote|dropped|put)( \w+){0,2} (tests?|specs?))|(issue|problem) was (that )?I|(?<!(fine|works|passes) )on (main|master)|(main|master) is (broken|red|failing)|(another|the other|a different) (branch|pr|session|worktree|repo)|my own|in my (\w+ )?(description|prompt|message)|(please )?continue\W*$|(github|actions|npm|registry|network|vpn|database|db) is down|(because|since|as) I('m| am| had| have| was| did\w*)|(one more|another|next|different|separate) (task|ticket|thing|issue|bug|problem)|api error|my \w+( \w+)? (was|were|is|are) ?(n't|not|down|off|out|stale|old|wrong)|I( just)? (had|needed) to)\b/i;

/** The person wanted the failure, puts up with it, or says that it is over. */
export const ACCEPTS =
  /\b((that|it|which)('s| is) (fine|ok(ay)?|expected)|as (I )?(expected|intended|it should)|for the right reason|what (I|we) want(ed)?|ignore( (it|that|them|ci))?\W*$|on purpose|by design|intentionally|(all good|works|working) now|even though|(fails?|errors out|throws) (properly|correctly|gracefully|with the (right|correct))|(don'?t|no need to) (bother|worry|fix)|leave (it|them|those))\b/i;

/** The person turns to other work, or passes on what others met with. */
export const NEW_TASK =
  /^\W*(\w+\W+){0,3}(next\b|moving on|separately|new (task|topic|bug|issue)|(now )?let's (look|move|tackle|work|investigate|switch))|\b(users?|customers?|someone|colleague|co-?worker|teammate|qa) (\w+ )?(report|say|said|saw|hit|complain)|\bin prod(uction)?\b|\bsentry\b|\/issues\/\d|\b(issue|ticket) #?\d|\b(for (a while|days|weeks|ages)|since (last|yesterday|(like )?20\d\d|before I)|open since|for (months|years)|I wrote|not from you|nothing to do with (your|this)|my attempt|old(er)? bug|(fail\w*|broken?|crash\w*|red)( \w+){0,2} (yesterday|earlier|before|previously|originally|last (night|week|time)|at first)|has (always|never)|dependabot|renovate|other (repo|project))\b/i;

/** What follows is another matter, and says nothing of the failure before it. */
export const ANOTHER_MATTER = /[.!] +(also|btw|by the way|unrelated,? but)\b/i;

export const PERSISTS = /\b(still|continues|persists)\b/i;
export const RECURS = /\b(still|again|same|now|continues|persists)\b/i;

export const OF_A_CHECK =
  /\b(tests?|build|lint\w*|ci|workflow|pipeline|actions\/runs|e2e|specs|(?<!\b(of the|api) )spec|type ?check|compil\w+)\b/i;

/** The person says that the agent went the wrong way. */
export const CORRECTS =
  /^\W*(wrong|stop)([,.!]| (that|it|for a)\b)|^\W*(no|nope|wait),? (it should|you|not|don'?t)\b|\b(that'?s|that is|this is|it'?s|which is) (not (correct|right|true|what|the)|wrong|incorrect)|\bI (meant|said|told you|already (said|told)|did ?n[o']t (ask|say|want)|never (asked|said))\b|\bwhy (exactly )?(did|didn'?t|are|would) you\b|\byou (should ?n[o']t have|should have|forgot|missed|did ?n[o']t|ignored|were supposed)\b|\b(does ?n[o']t|does not)( really)? make (a lot of |any |much )?sense|\b(won'?t|will not) work\b|\balready been (fixed|done)\b|\bdid(n'?t| we not| I not) .{0,30}\b(before|already)\b|^\W*why\b.{0,80}\b(rather than|instead of)\b|\b(undo|revert) (that|this|it|(any|all|those|your) (\w+ )?(changes|edits))\b/i;

/** The person tells the agent not to do something. */
export const FORBIDS = /^\W*(\w+\W+){0,2}(do ?n[o']?t|never|can we not) (git )?(?<verb>\w+)/i;
