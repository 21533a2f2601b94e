"""Sentences written for these tests, and a shift that shares no code with the library."""

A_TO_Z = "abcdefghijklmnopqrstuvwxyz"
RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
SHORT = "Bring the lantern to the old bridge, and don't tell your brother!"
LONG = (
    "The gardener kept a notebook in which she wrote down the first frost of every year, "
    "and when the village library burned it became the only record that anybody could trust."
)
SENTENCES = {
    "en": SHORT,
    "de": "Hinter der großen Brücke wartet ein müder Bäcker auf den letzten Zug nach Hause.",
    "fr": "Le boulanger a caché la clé derrière la fenêtre de l'école, près du vieux pont.",
    "es": "El niño escondió la llave detrás de la montaña porque tenía miedo de su hermana.",
    "it": "Il fornaio ha nascosto la chiave dietro la finestra perché non si fidava più di noi.",
    "pt": "O padeiro não encontrou a chave porque a irmã a deixou atrás da estação de manhã.",
    "nl": "De bakker heeft de sleutel achter het raam verstopt omdat hij niemand vertrouwt.",
    "pl": "Piekarz schował klucz za oknem, ponieważ już nikomu w całej wsi nie mógł zaufać.",
    "ru": "Пекарь спрятал ключ за окном, потому что ещё вчера видел у дома чужого человека.",
    "uk": "Пекар сховав ключ за вікном, бо ще вчора бачив біля її будинку чужу людину.",
    "el": "Ο φούρναρης έκρυψε το κλειδί πίσω από το παράθυρο γιατί δεν εμπιστεύεται κανέναν.",
    "tr": "İyi kalpli fırıncı anahtarı pencerenin arkasına sakladı çünkü Işık kimseye güvenmiyor.",
    "sv": "Bagaren gömde nyckeln bakom fönstret eftersom han inte längre litade på någon.",
    "la": "Pistor clavem post fenestram celavit, quod nemini iam in tota urbe credere volebat.",
    "zh": "Mian bao shi fu ba yao shi cang zai chuang hu hou mian, yin wei ta bu xiang xin bie ren.",
}


def shift(text, key, letters=A_TO_Z):
    moved = letters[key % len(letters) :] + letters[: key % len(letters)]
    return text.translate(str.maketrans(letters + letters.upper(), moved + moved.upper()))
