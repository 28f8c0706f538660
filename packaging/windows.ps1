# This recipe has not been run, and neither has Koma on Windows.
#
# Builds target\packages\koma-VERSION-windows-ARCH.zip. It needs PowerShell 7.4, Rust, Visual Studio's C++ build tools,
# and, for the licences, jq and Git for Windows.
#Requires -Version 7.4
Set-StrictMode -Version Latest
$ErrorActionPreference = 'Stop'
$PSNativeCommandUseErrorActionPreference = $true

$binary = if ($env:KOMA_BINARY) { (Resolve-Path -LiteralPath $env:KOMA_BINARY).Path }
$work = Join-Path ([IO.Path]::GetTempPath()) (New-Guid)
Push-Location -LiteralPath (Split-Path $PSScriptRoot)
try {
    $metadata = cargo metadata --format-version 1 --no-deps | ConvertFrom-Json
    $version = ($metadata.packages | Where-Object name -EQ koma).version
    if (-not $binary) {
        cargo build --release --locked -p koma
        $binary = Join-Path $metadata.target_directory release koma.exe
    }
    $reported = & $binary --version
    if ($reported -ne "koma $version") { throw "$binary is `"$reported`", and this checkout is koma $version" }

    $name = "koma-$version-windows-$((rustc --print host-tuple).Split('-')[0])"
    $folder = Join-Path $work $name
    $example = Join-Path $folder example src
    New-Item -ItemType Directory -Force -Path $example, target/packages | Out-Null
    Copy-Item -LiteralPath $binary -Destination (Join-Path $folder koma.exe)
    Copy-Item -Recurse -Path README.md, CHANGELOG.md, LICENSE-APACHE, LICENSE-MIT, docs -Destination $folder
    Copy-Item -Path example/src/main.rs -Destination $example

    # The `bash` on PATH may be WSL's, which would list the crates for Linux.
    $bash = Join-Path (git --exec-path) ../../../bin/bash.exe -Resolve
    & $bash packaging/notices $folder.Replace('\', '/')

    Compress-Archive -Force -LiteralPath $folder -DestinationPath "target/packages/$name.zip"
    "target/packages/$name.zip"
}
finally {
    Pop-Location
    if (Test-Path -LiteralPath $work) { Remove-Item -Recurse -Force -LiteralPath $work }
}
