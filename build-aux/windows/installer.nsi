# Copyright 2026 The Dapple project
# SPDX-License-Identifier: GPL-3.0-or-later
#
# Installs for one user, with no administrator. `package` defines VERSION, STAGE and OUTPUT.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh
!include WordFunc.nsh

!define PROFILES "$APPDATA\GIMP"
!define MODULES "$LOCALAPPDATA\gegl-0.4\plug-ins"
!define APPS_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Dapple"
!define GIMP_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\GIMP-3_is1"
!define STORE_GIMP "$LOCALAPPDATA\Packages\GIMP.43237F745459_*"

Name "Dapple ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Dapple"
BrandingText " "

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName Dapple
VIAddVersionKey FileDescription "Dapple Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The Dapple project, GPL-3.0-or-later"

Var Profiles

!define MUI_WELCOMEPAGE_TEXT "This adds Dapple to GIMP 3, for you alone. It needs no administrator.$\n$\nClose GIMP before you go on."
!define MUI_FINISHPAGE_TEXT "Start GIMP, and look under Filters > Dapple.$\n$\nDapple is now in:$Profiles$\n$\nTo remove it, use Apps in Windows' Settings."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

# Calls FUNCTION with each of GIMP 3's profiles in $0.
!macro EachProfile FUNCTION
  FindFirst $1 $2 "${PROFILES}\3.*"
  ${DoWhile} $2 != ""
    StrCpy $0 "${PROFILES}\$2"
    # A copy such as "3.0 - Copy" is the user's backup.
    StrCpy $3 $2 "" 2
    IntOp $4 $3 + 0
    ${If} $3 == $4
    ${AndIf} ${FileExists} "$0\*.*"
      Call ${FUNCTION}
    ${EndIf}
    FindNext $1 $2
  ${Loop}
  FindClose $1

  # GIMP takes this from the user's home folder, unless it is a full path.
  ReadEnvStr $0 GIMP3_DIRECTORY
  ${If} $0 != ""
    StrCpy $3 $0 1 1
    ${If} $3 != ":"
    ${AndIf} $3 != "\"
      StrCpy $0 "$PROFILE\$0"
    ${EndIf}
    ${If} ${FileExists} "$0\*.*"
      Call ${FUNCTION}
    ${EndIf}
  ${EndIf}
!macroend

# A running GIMP holds the module, so this comes before anything else is changed.
!macro RemoveModule
  ${Do}
    Delete "${MODULES}\dapple.dll"
    ${IfNot} ${FileExists} "${MODULES}\dapple.dll"
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "GIMP is using Dapple. Close GIMP, then choose Retry." /SD IDCANCEL IDRETRY +2
    Abort "Nothing was changed."
  ${Loop}
  Delete "${MODULES}\dapple.dll.old"
!macroend

Function ListProfile
  StrCpy $Profiles "$Profiles$\n$0"
FunctionEnd

# The installer from gimp.org records the parts that it has installed.
Function CheckGimp
  ReadRegStr $0 HKCU "${GIMP_KEY}" "Inno Setup: Selected Components"
  ${If} $0 == ""
    ReadRegStr $0 HKLM "${GIMP_KEY}" "Inno Setup: Selected Components"
  ${EndIf}

  ${WordReplace} "$0" "gimparm64" "" "+" $1
  ${If} $1 != $0
    MessageBox MB_OK|MB_ICONSTOP "This GIMP is built for ARM64, and cannot run this Dapple, which is for x86-64. There is no Dapple for ARM64 yet.$\n$\nNothing was installed." /SD IDOK
    Abort
  ${EndIf}

  ${If} $0 == ""
  ${AndIf} ${FileExists} "${STORE_GIMP}"
    MessageBox MB_YESNO|MB_DEFBUTTON2|MB_ICONEXCLAMATION "This GIMP is from the Microsoft Store, which does not let it run plug-ins such as Dapple. Install GIMP from gimp.org instead, start it once, and run this again.$\n$\nGo on all the same, for another GIMP such as a portable one?" /SD IDNO IDYES +2
    Abort
  ${EndIf}
FunctionEnd

# GIMP brings along the settings of its last version only if it makes the profile itself.
Function .onInit
  Call CheckGimp
  !insertmacro EachProfile ListProfile
  ${If} $Profiles == ""
    MessageBox MB_OK|MB_ICONINFORMATION "GIMP 3 has no profile in ${PROFILES} yet. Start GIMP once, close it, and run this again." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Function InstallInProfile
  RMDir /r "$0\plug-ins\dapple"
  SetOutPath "$0\plug-ins\dapple"
  File /r "${STAGE}/plug-ins/dapple/*"
FunctionEnd

Function un.RemoveFromProfile
  RMDir /r "$0\plug-ins\dapple"
FunctionEnd

Section
  !insertmacro RemoveModule
  !insertmacro EachProfile InstallInProfile
  SetOutPath "${MODULES}"
  File "${STAGE}/plug-ins/dapple/module/dapple.dll"

  SetOutPath $INSTDIR
  WriteUninstaller "$INSTDIR\uninstall.exe"
  WriteRegStr HKCU "${APPS_KEY}" DisplayName "Dapple for GIMP"
  WriteRegStr HKCU "${APPS_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${APPS_KEY}" Publisher "The Dapple project"
  WriteRegStr HKCU "${APPS_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${APPS_KEY}" NoModify 1
  WriteRegDWORD HKCU "${APPS_KEY}" NoRepair 1
SectionEnd

# Palettes, looks and settings are outside the plug-in's folder, and stay.
Section Uninstall
  !insertmacro RemoveModule
  !insertmacro EachProfile un.RemoveFromProfile
  DeleteRegKey HKCU "${APPS_KEY}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
SectionEnd
