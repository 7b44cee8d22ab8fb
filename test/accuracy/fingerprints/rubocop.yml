AllCops: { NewCops: enable, SuggestExtensions: false, TargetRubyVersion: 3.0 }
Layout/LineLength: { Max: 80 }
Layout/IndentationWidth: { Width: 4 }
Layout/DotPosition: { EnforcedStyle: trailing }
Layout/SpaceInsideHashLiteralBraces: { EnforcedStyle: no_space }
Style/StringLiterals: { EnforcedStyle: double_quotes }
Style/TrailingCommaInArguments: { EnforcedStyleForMultiline: consistent_comma }
Style/TrailingCommaInArrayLiteral: { EnforcedStyleForMultiline: consistent_comma }
Style/TrailingCommaInHashLiteral: { EnforcedStyleForMultiline: consistent_comma }
