// These patterns are matched against folded text: lower case, and without accents.
export const anywhere = (...lists: string[]): RegExp => new RegExp(lists.join("|"), "u");
export const opening = (...lists: string[]): RegExp =>
  anywhere(`^(?:${lists.join("|")})(?!\\p{L})`);
const whole = (...lists: string[]): RegExp => anywhere(`^\\(?(?:${lists.join("|")})[.:]?$`);

/** Labels the day on which the sample was taken. */
export const COLLECTED = anywhere(
  "collect|drawn|sampl(ed|ing|e date)|entnahme|abnahme|entnommen|mintavetel|prelev|extraccion|toma|colet|colheita|preliev|afname|pobran|numune al|взяти|забор|采[样集]",
);

/** What a column's title says it holds. The first that fits counts. */
export const COLUMN_TITLES = {
  earlier: anywhere(
    "previous|prior|^last|^vor(wert|befund)|fruher|elozo|korabbi|anterior|anteced|precedent|previo|poprzedn|onceki|vorige|predchoz|storico|historic|предыдущ|上次|前次",
  ),
  sorted: whole(
    "(in|out of|within|outside) range|normal[e]?|abnormal|anormale?|auffallig|pathologisch|(im|ausserhalb)( des)? \\S*bereichs?|(dans|hors)( la| les)? normes?|(dentro|fuera|en)( del?)? (rango|intervalo)|tartomanyon (belul|kivul)|в норме|вне нормы",
  ),
  range: anywhere(
    "^(bio\\S* ?)?ref(?!err|\\.? ?by)| r[ei]f\\.?$|^optimal|^target|^expected|reference|referencia|riferimento|range|interval|bereich|^norm|normal|richtwert|tartomany|^limit|usuelles|^rango|referans|referenc|referent|zakres|^valori|^val(eurs?|or(es)?) de$|^v\\.? ?[rn]\\.?$|sollwert|hatarertek|rozmezi|aralig|streefw|^v\\.? ?ref|референ|норм|参考|正常[值范]",
    whole(
      "(min|ma(x|ks|ss))(imum|imo)?|(low(er)?|high|upper)( limit)?|下限|上限|von|bis|(unter|ober)grenze|(onder|boven)grens|also|felso|мин|макс",
    ).source,
  ),
  unit: opening(
    "units?|uom|einheit(en)?|einh|dim(ension)?|(mertek)?egyseg|m\\.? ?e|unites?|unidad(es)?|unita|u\\.? ?d?\\.? ?m|uds?|unid|birimi?|jedn\\p{L}*|j\\.m|eenheid|enhet|eenheden|ед|единиц[аы]|单位",
  ),
  flag: opening(
    "flag[as]?|alarmes?|status|durum|elteres|abn|h/l|interpretation|bewertung|kennz\\S*|jel(zes|oles)?|minosites|indicador|alerta|флаг|отклонение|提示|标志",
  ),
  value: opening(
    "(test|your|current|observed|patient)? ?(results?|values?)|current|observed|ergebnis(se)?|resultats?|(mess|ist)?-?werte?|aktuell|befund|eredmeny|(mert )?ertek|valeurs?|resultados?|valor|risultat[oi]|esito|valore|sonuc(u|lar)?|wyniki?|uitslag(en)?|resultaat|waarde|vysledek|rezultat\\p{L}*|результаты?|значение|(检[验测查])?结果|测定值",
  ),
  other: opening(
    "(test )?code|loinc|method(e|ology)?|metod[ao]|techn(ique|ology)|modszer|kod|kurzel|codigo|material|specimen|comments?|remarks?|notes?|kommentar|bemerkung|megjegyzes|delta|lab|site|yontem|opmerking|uwagi|метод|код|комментари[ий]|序号|代[码号]|缩写|英文\\p{L}*|(检测)?方法学?",
  ),
  date: COLLECTED,
  name: opening(
    "tests?|(bio)?markers?|analytes?|analys[ei]s?|analysen|investigations?|examinations?|parameters?|components?|description|untersuchung(en)?|bezeichnung|vizsgalat(ok)?|megnevezes|examens?|parametres?|pruebas?|analisis|determinacion(es)?|parametros?|esam[ei]|analisi|exames?|badani[ae]|parametry?|analit[oi]?|nazwa|tetkik|bepaling|onderzoek|vysetreni|analiz[ae]|исследование|показатель|наименование|тест|анализ|параметр|(检[验测查])?项目(名称)?|中文名称",
  ),
};

/** A report with `sorted` columns prints normal results in one and the rest in another. */
export type TitleRole = keyof typeof COLUMN_TITLES;

/** Results in words, beyond the positive and negative that `lab/` knows. */
export const RESULT_WORDS = whole(
  "normal[e]?|clear|cloudy|turbid|hazy|(pale |light |dark )?yellow|straw|amber|few|rare|many|moderate|occasional|none( seen)?|not seen|no growth",
  "klar|trub|(hell|dunkel|stroh)?gelb|vereinzelt|massig|reichlich|unauffallig|o\\.b",
  "normalis|tiszta|keves|nem lathato|(szalma)?sarga|limpide|clair|trouble|jaune|rares|absents?|claro|amarillo|escasos|(no )?reactiv[ao]",
  "limpid[oa]|giallo( paglierino)?|amarelo( claro| citrino)?|rar[ieo]s?|helder|geel|zolt[ya]|przejrzyst[ya]|berrak|sari|正常|淡?黄色|清晰?",
  "норма|прозрачная|(соломенно-|светло-)?желт(ыи|ая)",
);

/** How an antibiotic's effect is graded. */
export const SUSCEPTIBILITY = /^(?:[SRI]|sensi\p{L}+|suscep\p{L}+|r[eé]sist\p{L}+|interm\p{L}+)$/iu;

/** Labels of the facts around the results: who, when, where and on which page. */
export const PAPERWORK = opening(
  "age|p?id|uhid|mrn|sex(?! ?horm)|gender|name|dob|date|time|page|tel|telephone|phone|fax|patient|doctor|dr|physician|ward|room|address|specimen|sample|(primary )?sample type|collect(ed|ion)|received|report(ed)?|generated|printed|registered|order(ed)?|accession|lab(oratory)? (no|nr|number)|ref(erred)?\\.? by|status|units?|notes?|comments?|remarks?|interpreta\\p{L}+|интерпретация|ertekeles|conclusion|method|instruments?|source|(validated|verified|approved|signed) by|end of",
  "previous(ly)?|(resultados?|resultats?) anteri\\p{L}+|anteriorites?|vorwerte?",
  "alter|geschlecht|geb|geboren|geburtsdatum|datum|seite|telefon|patientin|arzt|einsender|auftrag\\p{L}*|entnahme\\p{L}*|abnahme\\p{L}*|eingang\\p{L}*|material|probe|befund\\p{L}*|kommentar|bemerkung|hinweis|beurteilung|methode|siehe|fussnote|validiert",
  "nev|kor|eletkor|nem|taj|szuletesi|oldal|beteg|orvos|bekuldo|minta\\p{L}*|megjegyzes|modszer|validalta",
  "nom|prenom|sexe|nee?|dossier|docteur|medecin|prescripteur|prelev\\p{L}*|edite|commentaire|technique|valide",
  "nombre(?! de)|edad|sexo|fecha|pagina|telefono|paciente|medico|muestra|observaciones|comentario|metodo",
  "nome|idade|eta|sesso|paziente|data|pag|coleta|pacjent|pesel|strona|sayfa|naam|geboortedatum|hasta|tarih\\p{L}*|yas|cinsiyet|wiek|plec|nota|obs",
  "(姓名|性别|年龄|科室|床号|标本|样本|送检|检验者|审核|备注|电话)\\p{L}*",
  "фио|возраст|пол|дата|стр|страница|тел|пациент|врач|заказ|(био)?материал|комментарии|метод",
);

export const MALE = whole(
  "m|h|male|males|men|man|mannlich|manner|ferfi|ffi|hommes?|masculino?|hombres?|varon|uom(o|ini)|maschi\\p{L}*|home[mn]s?|mannen|mezczy\\p{L}+|erkek|男性?|м|муж|мужскои|мужчины",
);
export const FEMALE = whole(
  "f|w|female|females|women|woman|weiblich|frauen|no|nok|femmes?|feminin|femenino|mujer(es)?|donn[ae]|femmin\\p{L}+|feminino|mulher(es)?|vrouw(en)?|kobiet[ay]|kad[iı]n|女性?|ж|жен|женскии|женщины",
);
export const SEX_LABEL = anywhere(
  "sex|gender|ges(chlecht|lacht)|cinsiyet|性别|(?<!\\p{L})(neme?|sesso|p[lł]ec|пол)(?!\\p{L})",
);

/** The bands of an interpretation table, which are no tests. */
export const CATEGORY = opening(
  "normal\\p{L}*|optim\\p{L}*|desirable|borderline|(very )?(high|low)(?![- ](dens|sens))|near|moderate(ly)?|mild(ly)?|severe(ly)?|elevated|deficien\\p{L}*|(in)?sufficien\\p{L}*|toxic\\p{L}*|(pre|non)?-? ?diabet\\p{L}*|stage|target|goal|adults?|child(ren)?|(fe)?males?|(wo)?men|negative?|positive?|equivocal",
  "grenzwertig|erhoht|niedrig|hoch|mangel|zielwert|stadium|kinder|erwachsene|manner|frauen",
  "magas|alacsony|hatarertek|kivanatos|ferfi|souhaitable|limite|eleve|carence|hommes?|femmes?|deseable|alto|bajo|hombres|mujeres",
  "adult[io]s?|criancas|bambini|home(m|ns)|mulher(es)?|uomini|donne|desejavel|otim[oa]|limitrofe|elevad[oa]|baixo|risco de|desiderabile|ottimale|elevato|carenza|(in)?suficien\\p{L}*|niedobor|stezenie (sub)?optymalne|dorosli|dzieci|kobiety|mezczyzni|mannen|vrouwen|kinderen|成人|儿童",
  "норма|оптимальн\\p{L}*|пограничн\\p{L}*|высокии|низкии|дефицит|мужчины|женщины",
);

export const USUAL_TIER = anywhere(
  "adult|erwachsen|felnott|взросл|normal|норма|opt[iy]m|ott?im|оптим|desi[rd]|desej?a|souhait|kivanat|suff?icien|doros|volwas|成人|non.?diab|negativ",
);
export const OTHER_TIER = anywhere(
  "child|infant|newborn|kind|gyerm|enfant|nino|дет|pregn|border|grenz|high|hoch|magas|eleve|alto|высок|deficien|insuff?ici|subopt|niedobor|caren[cz]|crianc|bambin|dziec|儿童|toxic|pre.?diab",
);
export const YEARS = opening("y|yrs?|years?|j|jahren?|a|ev|eves|ans|anos|лет|года?");
export const RANGE_LABEL = opening(
  "ref|referen\\p{L}*|range|norm(al|wert|bereich|e|es)?|vr|vn|норма|референс\\p{L}*",
);

/** All that stands before a range on a line of its own. */
export const RANGE_CAPTION = whole(
  "(bio\\S* )?(ref\\.?|reference|normal|standard|expected) ?(range|interval|values?)?|range",
  "(referenz|norm(al)?)(bereich|werte?)?|referencia( tartomany)?|normal ?(ertek|tartomany)",
  "(valeurs?|valor(es|i)?|intervall?[eo]|rango) (d[ei] )?(ref\\.?|referen\\p{L}+|rif\\.?|riferimento|normal\\p{L}*|usuelles)|v\\.? ?[rn]|n",
  "(referencia|referentie(waarden?)?|norma|zakres \\p{L}+|referans( \\p{L}+)?|参考\\p{L}*)",
  "(норма|реф(\\.|еренс\\p{L}*)( значения| интервал)?)",
);

/** Opens the line of a result whose name stands above it as a heading. */
export const RESULT_LABEL = whole(
  "(your )?(result|value)|ergebnis|resultat|wert|eredmeny|resultado|valor|risultato|esito|uitslag|wynik|sonuc|результат|结果",
);

export const NAME_LABEL = whole("test( name)?|analy(te|se)|exam(en?)?|esame|prueba|parameter|тест");

/** A citation, a footer's list, or the end of a sentence, as printed. */
export const PROSE = / et al\b| \/ .* \/ |( \S+){3} \p{Ll}{6,}\.$/u;

/** Words that open a line which gives the result above in another unit, or its method. */
export const STAND_IN = whole(
  "soit|ou|or|i\\.e|bzw|entspricht|entspr|oder|vagy|azaz|o|es decir|или|(meth?od|метод)\\p{L}*|modszer",
);

/** What may follow a unit as a part of it: "% of total Hgb", "mm at 1 hr", "mg/dL (calc)". */
export const UNIT_ENDING = whole(
  "(of|at|de[rl]?|des|du|per|pro)( \\S+){1,2}|\\(calc\\)|\\p{L}+/\\p{L}+|[ck]rea\\S*|feu|ddu|hb",
);

/** Marks of a line that says how a test was done. */
export const METHOD = anywhere(
  "^\\W*(method|metod|modszer|technique|метод|calc(ul|ola|(?!\\p{L}))|berechnet|szamitott)",
  "metr(y|ie|ic|ia|isch)|enzymat|enzimat|kinetic|imped[ae]n|lumines|immunoassay|hexokinase|ele[ck]trode|chromatogra|метри",
  "(?<!\\p{L})(e?clia|cmia|elisa|hplc|ise|ifcc|pcr|jaffe|ифа)(?!\\p{L})",
);

/** A name that ends so goes on in the next line. */
export const DANGLING =
  /(?:[-,/&]|\([^)]*|\s(?:of|in|and|for|im|der|des|de|du|en|a|et|y|la|в|к|и))$/u;
