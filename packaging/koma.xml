<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-koma-project">
    <comment>Koma project</comment>
    <comment xml:lang="ja">コマのプロジェクト</comment>
    <sub-class-of type="text/plain"/>
    <icon name="koma"/>
    <glob pattern="*.koma.ron"/>
  </mime-type>
</mime-info>
