; Untested. After packaging\build.py, Inno Setup 6 makes an installer: iscc /DVersion=X.Y.Z mootmap.iss
[Setup]
AppName=Mootmap
AppVersion={#Version}
DefaultDirName={autopf}\Mootmap
PrivilegesRequired=lowest
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
OutputDir=..\..\dist
OutputBaseFilename=mootmap-setup

[Files]
Source: "..\..\dist\mootmap\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Mootmap"; Filename: "{app}\mootmap-app.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.mootmap"; ValueType: string; ValueData: "Mootmap.Project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Mootmap.Project"; ValueType: string; ValueData: "Mootmap project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Mootmap.Project\DefaultIcon"; ValueType: string; ValueData: "{app}\mootmap-app.exe,0"
Root: HKA; Subkey: "Software\Classes\Mootmap.Project\shell\open\command"; ValueType: string; ValueData: """{app}\mootmap-app.exe"" ""%1"""
