import { anyPatternOf } from '../../any-pattern.ts';
import { sentencesIn } from '../prose.ts';

// Far fewer phrases than for English, so a failure counts only if the agent then mends its own files.

interface Phrases {
  /** The work is said to fail. */
  readonly fails: RegExp;
  /** Something does not happen. It takes a diagnosis to make that a fault. */
  readonly symptom: RegExp;
  /** In the same clause, these make either a condition, a wish, a denial or a thing of the past. */
  readonly supposed: RegExp;
  /** The agent gives the cause of a fault. */
  readonly diagnoses: RegExp;
}

/** `\b` knows only English letters. */
const words = (list: string): RegExp =>
  new RegExp(String.raw`(?<!\p{L})(?:${list})(?!\p{L})`, 'iu');

const LANGUAGES: Record<string, Phrases> = {
  Japanese: {
    fails:
      /(失敗し|落ち|壊れ|クラッシュし|エラーにな[りっ]?|エラー[がは](まだ)?(出|で|発生し|起き|表示され))(ま[すし]|てい?(る|ます)|てしま|た|る)|エラー(です|。)|(ダメ|だめ)で(す|した)|(動(か|き|いて|作して?)|通(ら|り|って)|[直治](ら|り|って)|(表示|反映|解消|解決|改善|起動|機能|ビルド)(され|し|でき)て?)い?(ない|ません|なくな)|うまくい(かない|きません)/,
    symptom:
      /(され|でき|[見消]え|[よ呼]ばれ|[効開]い|変わ[らりっ]|出)て?い?(ない|ません|なくな)|おかしい|依然として/,
    supposed:
      /場合|[ただ]ら|なら|[たる](とき|時|際)|ように|ないで(?!す)|かどうか|ないか|こと|ケース|ないと|なければ|かも|(エラー|警告)[がはも](出|で)な/,
    diagnoses: /原因|問題(が(あり|見つ|わか)|を特定)/,
  },
  Chinese: {
    fails:
      /[报報][错錯](?![信讯訊提处處日])|(失[败敗]|出[错錯]|崩[溃潰]|[坏壞]|[挂掛])了|([还還]是|仍然?|依然|依旧).{0,8}(不行|不[对對]|不可用|失[败敗]|[错錯][误誤]|[没沒]有?|不能|[无無]法|有[问問][题題]|bug)|([没沒]有?|不|未)(生效|起作用|反[应應])|(运行|運行|[编編][译譯]|构建|[测測][试試]|[启啟][动動]|部署)(失[败敗]|不了|不通?[过過])/,
    symptom:
      /[无無]法|不可用|不[对對]|([没沒]有?|不)([显顯]示|出[现現]|渲染)|[看打][不][到开開见見]/,
    supposed:
      /如果|假如|若|是否|避免|防止|不要|[确確]保|的[话話]|[错錯败敗][时時]|(不|[没沒]有?|不再|不[会會])[报報][错錯]/,
    diagnoses: /原因|根因|定位到|[问問][题題](在于|在於|是|出在)|找到.{0,4}[问問][题題]/,
  },
  Korean: {
    fails:
      /(에러|오류)[가는도]? ?(계속 |또 )?(나|난|났|발생|떠|뜨|뜬)|실패(했|해|하네|하고|합니|한다)|(작동|동작|실행|빌드|적용|반영|해결)[이을]? ?(안 ?[돼되됩됐된해하함됨]|(하|되)지 ?않)|(여전히|아직|계속).{0,20}안 ?[돼되됩됐된됨나보뜨뜸떠]/,
    symptom: /안 ?(보[여이임]|[뜨뜸떠돼됨]|나[와오옴]|되[네는고])|지 ?않(아|습니|네)/,
    supposed: /면 |경우|때는|도록|않게|[는한]지/,
    diagnoses: /원인|문제(를 (찾|발견|파악)|입니다)/,
  },
  Russian: {
    fails: words(
      'не (работа[ею]т|заработало?|помогло|собирается|запускается|компилируется|проход[ия]т)|пада[ею]т|упал[аои]?|сломал(ся|ась|ось|ись)?|(выда[её]т|получаю|снова|опять|та же|вс[её] ещ[её]) ошибк[аиу]',
    ),
    symptom: words('не (\\p{L}+[еюия]тся|открывает|показывает|вижу)'),
    supposed: words('если|чтобы|когда|бы|ли|раньше|не пада[ею]т|не требуется'),
    diagnoses: words('причина|проблема (была )?в|(вижу|наш[её]л) (проблему|причину)'),
  },
};

/** Fewer than for English, since these scripts are denser. What follows is pasted. */
const OPENING_CHARACTERS = 200;
const OTHER_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Cyrillic}]/u;
const SENTENCE_END = /(?<=[。！？])/;
const CLAUSE_END = /[，、；]|[,;] | - /;

/** The first sentence of a message's opening that says so, in one of these languages. */
export function sayingAbroad(what: 'fails' | 'symptom', typed: string): string | undefined {
  if (!OTHER_SCRIPT.test(typed)) return undefined;
  const saysIt = (clause: string): boolean =>
    Object.values(LANGUAGES).some((own) => own[what].test(clause) && !own.supposed.test(clause));
  return sentencesIn(typed.slice(0, OPENING_CHARACTERS))
    .flatMap(({ text: sentence }) => sentence.split(SENTENCE_END))
    .find((sentence) => sentence.split(CLAUSE_END).some(saysIt));
}

export const DIAGNOSES_ABROAD = anyPatternOf(
  Object.values(LANGUAGES).map(({ diagnoses }) => diagnoses),
  'iu',
);
